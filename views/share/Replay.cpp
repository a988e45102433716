#include "views/share/Replay.h"

#include "client/Files.h"
#include "explain/passes/Failure.h"
#include "graph/Graphviz.h"
#include "lessons/Staging.h"
#include "support/Text.h"
#include "views/look/Appearance.h"
#include "views/look/RunText.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace irscope::views {
namespace {

constexpr size_t kMostSlides = 500;

bool hasVerdictAt(const Recording &recording, StepIndex step) {
  return recording.evaluation.check && stepOfVerdict(*recording.evaluation.check) == step;
}

std::vector<Note> notesFor(const Document &document, std::optional<StepIndex> from,
                           std::optional<StepIndex> to) {
  const Recording &recording = document.recording;
  const Trace &trace = recording.trace;
  const std::vector<Note> &tour = recording.annotations.notes;
  const bool isRange = from || to;
  if (!isRange && !tour.empty())
    return tour;
  const StepIndex last = to.value_or(trace.stepCount());
  if (from > last || last > trace.stepCount())
    throw client::UserError(
        concat("the steps to export must rise, and lie between 0 and ", trace.stepCount()));
  std::vector<Note> notes;
  for (StepIndex step = from.value_or(0); step <= last; ++step) {
    const auto own = std::ranges::find(tour, step, &Note::step);
    const bool hasPicture = std::ranges::any_of(
        document.playbacks, [step](const auto &run) { return run->request.step == step; });
    if (isRange || step == last || hasPicture || hasVerdictAt(recording, step) ||
        !analysis::isCleanUp(trace.step(step).kind))
      notes.push_back(own == tour.end() ? Note{step} : *own);
    if (notes.size() > kMostSlides)
      throw client::UserError(
          concat("a replay holds up to ", kMostSlides,
                 " steps; choose fewer, by pinning one or with --from and --to"));
  }
  return notes;
}

} // namespace

Replay replayOf(const std::shared_ptr<Document> &document, std::optional<StepIndex> from,
                std::optional<StepIndex> to, const std::stop_token &stop) {
  const Recording &recording = document->recording;
  // The buffers' colours are all that a page shows of the analyses.
  document->analyses = std::make_shared<Analyses>(Analyses{analysis::Buffers(recording.trace)});
  document->hasFinalAnalyses = true;
  Replay replay{document, recording.annotations.title.empty()
                              ? QFileInfo(client::qt(recording.origin.inputName)).fileName()
                              : client::qt(recording.annotations.title)};
  replay.isLesson = !from && !to && !recording.annotations.notes.empty() &&
                    lessons::isLesson(recording.annotations);
  const bool hasGraphviz = !QStandardPaths::findExecutable("dot").isEmpty();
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
    graph::Graph graph = graph::graphOf(recording.trace, document->analyses->buffers,
                                        {step ? step - 1 : 0, step, {focus}});
    graph::Layout layout = graph.nodes.empty() ? graph::Layout() : graph::layOut(graph, stop);
    replay.slides.push_back({std::move(note), {std::move(graph), std::move(layout)}});
  }
  return replay;
}

explain::Headline headlineOfSlide(const Recording &recording, StepIndex step) {
  explain::Headline headline =
      explain::failureAt(recording, step).value_or(explain::headlineOf(recording.trace, step));
  if (hasVerdictAt(recording, step)) {
    const CheckResult &check = *recording.evaluation.check;
    headline.detail = explain::Sentence(signOf(check))
                      << check.explanation << " " << headline.detail;
  }
  return headline;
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
  return close();
}

} // namespace irscope::views
