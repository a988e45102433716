#include "explain/stepping/Outline.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/bufferization/Hoists.h"
#include "analysis/bufferization/Ledger.h"
#include "explain/findings/Findings.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <unordered_map>

namespace irscope::explain {
namespace {

using namespace analysis;

std::string_view stageOf(StepKind kind, bool hasBufferized) {
  return kind == StepKind::Analysis                   ? "Analysis"
         : kind == StepKind::CopyInsertion            ? "Copy insertion"
         : kind == StepKind::Bufferize                ? "Bufferize"
         : hasBufferized && kind != StepKind::Pattern ? "Materializations"
                                                      : "";
}

} // namespace

void Outline::mark(Landmark kind, StepIndex step) {
  std::vector<StepIndex> &steps = landmarks_.at(static_cast<size_t>(kind));
  if (steps.empty() || steps.back() != step)
    steps.push_back(step);
}

bool Outline::is(StepIndex step, Landmark kind) const {
  return std::ranges::binary_search(landmarks(kind), step);
}

size_t Outline::phaseOf(StepIndex step) const {
  return std::ranges::lower_bound(phases_, step, {}, &Phase::last) - phases_.begin();
}

void Outline::setFindings(const std::vector<Finding> &findings) {
  for (const Landmark kind : {Landmark::Finding, Landmark::Unsafe}) {
    landmarks_.at(static_cast<size_t>(kind)).clear();
    for (const Finding &finding : findings)
      if (kind == Landmark::Finding || finding.isUnsafe)
        mark(kind, finding.step);
  }
}

void Outline::enter(const Trace &trace, PassId pass, std::string_view stage) {
  if (phases_.empty() || phases_.back().stage != stage ||
      trace.pass(phases_.back().pass).position != trace.pass(pass).position)
    phases_.push_back({pass, stage, stepCount_ + 1, stepCount_});
}

void Outline::addRefusals(const Trace &trace) {
  for (const Rows<HoistRow> hoists = trace.rows<HoistRow>();
       hoistsSeen_ < hoists.size() && hoists[hoistsSeen_].step <= stepCount_; ++hoistsSeen_)
    if (const HoistRow &row = hoists[hoistsSeen_];
        !hadNowhereToGo(row) && stopped_.emplace(row.op, row.to).second && !row.moved) {
      enter(trace, row.pass, "");
      refusals_.push_back({row.step, hoistsSeen_, static_cast<uint32_t>(phases_.size() - 1)});
    }
}

void Outline::extend(const Trace &trace) {
  const size_t hoists = trace.rows<HoistRow>().size();
  addRefusals(trace);
  for (StepIndex step = stepCount_ + 1; step <= trace.stepCount(); ++step) {
    const StepRow &row = trace.step(step);
    if (row.kind == StepKind::Bufferize)
      bufferizing_ = row.pass;
    enter(trace, row.pass, stageOf(row.kind, row.pass == bufferizing_));
    phases_.back().last = stepCount_ = step;
    if (hoistsSeen_ < hoists)
      addRefusals(trace);

    if (row.kind == StepKind::Hoist)
      mark(Landmark::Hoist, step);
    else if (row.kind == StepKind::CopyInsertion &&
             std::ranges::any_of(trace.rowsAt<CopyRow>(step),
                                 [&](const CopyRow &copy) { return copiesContents(trace, copy); }))
      mark(Landmark::Copy, step);
    for (const OpId op : trace.opsBornAt(step))
      if (const auto kind = entryKindOf(trace, op)) {
        if (kind == EntryKind::Cast)
          mark(Landmark::Cast, step);
        else if (kind == EntryKind::Copy || kind == EntryKind::Clone)
          mark(Landmark::Copy, step);
      }
  }
}

std::vector<Outline::Stretch> Outline::stretches(const Trace &trace) const {
  std::unordered_map<uint32_t, StepIndex> ends;
  for (const Phase &phase : phases_)
    if (phase.first <= phase.last)
      ends[trace.pass(phase.pass).position] = phase.last;
  std::vector<Stretch> all;
  for (const Phase &phase : phases_) {
    const auto end = ends.find(trace.pass(phase.pass).position);
    if (end == ends.end() || phase.first > phase.last)
      continue;
    const std::string_view name = trace.text(trace.pass(phase.pass).name);
    if (all.empty() || phase.first > all.back().last)
      all.push_back({phase.first, 0, std::string(name)});
    else if (!contains(concat(' ', all.back().title, ' '), concat(' ', name, ' ')))
      all.back().title += concat(" · ", name);
    all.back().last = std::max(all.back().last, end->second);
    ends.erase(end);
  }
  return all;
}

StepIndex Outline::nextRewrite(const Trace &trace, StepIndex from, int direction) {
  const StepIndex end = direction > 0 ? trace.stepCount() : 0;
  while (from != end) {
    from += direction;
    if (!isCleanUp(trace.step(from).kind))
      break;
  }
  return from;
}

StepIndex Outline::nextPhase(StepIndex from, int direction) const {
  if (direction < 0)
    return from > 1 ? phases_[phaseOf(from - 1)].first : 0;
  return std::min(from ? phases_[phaseOf(from)].last + 1 : 1, stepCount_);
}

std::optional<StepIndex> nextAmong(const std::vector<StepIndex> &steps, StepIndex from,
                                   int direction) {
  if (direction > 0) {
    const auto found = std::ranges::upper_bound(steps, from);
    return found == steps.end() ? std::nullopt : std::optional(*found);
  }
  const auto found = std::ranges::lower_bound(steps, from);
  return found == steps.begin() ? std::nullopt : std::optional(*(found - 1));
}

} // namespace irscope::explain
