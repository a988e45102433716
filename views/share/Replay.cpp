#include "views/share/Replay.h"

#include "analysis/bufferization/Groups.h"
#include "client/Files.h"
#include "explain/exports/Report.h"
#include "explain/findings/Harm.h"
#include "explain/passes/Failure.h"
#include "graph/Graphviz.h"
#include "lessons/Staging.h"
#include "support/Text.h"
#include "views/look/Appearance.h"
#include "views/look/RunText.h"

#include <QFileInfo>
#include <set>

namespace irscope::views {
namespace {

constexpr size_t kLongestRange = 500;
constexpr size_t kMostSlides = 80;
/// No one kind of step takes more of them.
constexpr size_t kMostOfAKind = 16;

/// The steps that tell most of a run, the most telling first. Some come more than once.
std::vector<StepIndex> stepsThatMatter(const Document &document) {
  const Recording &recording = document.recording;
  const Trace &trace = recording.trace;
  std::vector<StepIndex> steps;
  const auto addSome = [&](const auto &range) {
    std::ranges::copy(range | std::views::take(kMostOfAKind), std::back_inserter(steps));
  };
  if (recording.evaluation.check)
    steps.push_back(stepOfVerdict(*recording.evaluation.check));
  addSome(recording.annotations.notes | std::views::transform(&Note::step));
  addSome(document.playbacks |
          std::views::transform([](const auto &run) { return run->request.step; }));
  addSome(document.outline.landmarks(explain::Landmark::Unsafe));
  for (const explain::FindingGroup &group : explain::groupsOf(document.analyses->findings))
    steps.push_back(group.members.front()->step);
  for (const analysis::Group &group : analysis::groupsOf(trace, document.analyses->ledger))
    if (group.copies)
      steps.insert(steps.end(),
                   {group.costliest().reason.step, trace.bornAt(group.costliest().op)});
  std::set<std::pair<uint32_t, std::string_view>> passes;
  for (const explain::Phase &phase : document.outline.phases())
    if (phase.first <= phase.last &&
        passes.emplace(trace.pass(phase.pass).position, phase.stage).second)
      steps.push_back(phase.first);
  addSome(document.outline.landmarks(explain::Landmark::Copy));
  addSome(document.outline.landmarks(explain::Landmark::Hoist));
  return steps;
}

std::vector<Note> notesFor(const Document &document, std::optional<StepIndex> from,
                           std::optional<StepIndex> to) {
  const Trace &trace = document.recording.trace;
  const std::vector<Note> &tour = document.recording.annotations.notes;
  const bool isRange = from || to;
  if (!isRange && !tour.empty())
    return tour;
  const StepIndex first = from.value_or(0);
  const StepIndex last = to.value_or(trace.stepCount());
  if (first > last || last > trace.stepCount())
    throw client::UserError(
        concat("the steps to export must rise, and lie between 0 and ", trace.stepCount()));
  const size_t most = isRange ? kLongestRange : kMostSlides;
  std::set<StepIndex> steps{first, last};
  for (StepIndex step = first; step <= last && steps.size() <= most; ++step)
    if (isRange || !analysis::isCleanUp(trace.step(step).kind))
      steps.insert(step);
  if (steps.size() > most)
    steps = {first, last};
  const size_t rewrites = steps.size();
  for (const StepIndex step : stepsThatMatter(document))
    if (first <= step && step <= last && steps.size() < rewrites + kMostSlides)
      steps.insert(step);
  std::vector<Note> notes;
  for (const StepIndex step : steps) {
    const auto own = std::ranges::find(tour, step, &Note::step);
    notes.push_back(own == tour.end() ? Note{step} : *own);
  }
  return notes;
}

} // namespace

Replay replayOf(const std::shared_ptr<Document> &document, std::optional<StepIndex> from,
                std::optional<StepIndex> to, const std::stop_token &stop) {
  const Recording &recording = document->recording;
  document->setAnalyses(Analyses::of(recording), true);
  Replay replay{document, recording.annotations.title.empty()
                              ? QFileInfo(client::qt(recording.origin.inputName)).fileName()
                              : client::qt(recording.annotations.title)};
  replay.isLesson = !from && !to && !recording.annotations.notes.empty() &&
                    lessons::isLesson(recording.annotations);
  if (!from && !to && recording.annotations.notes.empty())
    replay.overview = explain::textReport(recording, false);
  const bool hasGraphviz = !graph::dotProgram().isEmpty();
  for (Note &note : notesFor(*document, from, to)) {
    if (stop.stop_requested())
      throw client::UserError("the export was stopped");
    if (!hasGraphviz || (replay.isLesson && note.panel != "graph")) {
      replay.slides.push_back({std::move(note)});
      continue;
    }
    const StepIndex step = lessons::stagingOf(recording, note, true).step;
    const OpId focus =
        exists(note.value) ? Snapshot(recording.trace, note.step).definer(note.value) : note.op;
    graph::Graph graph = graph::graphOf(
        recording.trace, document->analyses->buffers,
        {.from = step ? step - 1 : 0, .to = step, .focus = {focus}, .closesIdleRegions = true});
    graph::Layout layout = graph.nodes.empty() ? graph::Layout() : graph::layOut(graph, stop);
    replay.slides.push_back({std::move(note), {std::move(graph), std::move(layout)}});
  }
  return replay;
}

bool hasWords(const Trace &trace, const Note &note) {
  return !note.text.empty() || !note.choices.empty() ||
         (!note.title.empty() && note.title != explain::titleOf(trace, note.step).text());
}

bool Pages::addNext() {
  if (added_ == replay_.slides.size())
    return false;
  const Appearance::ForPrint light;
  add(replay_.slides[added_++]);
  return true;
}

QByteArray Pages::finish() {
  while (addNext()) {
  }
  const Appearance::ForPrint light;
  return close();
}

} // namespace irscope::views
