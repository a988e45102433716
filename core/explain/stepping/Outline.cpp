#include "explain/stepping/Outline.h"

#include "analysis/bufferization/Ledger.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::explain {
namespace {

using namespace analysis;

enum Stage : uint8_t { WholePass, Analysis, Copies, Bufferize, Materializations };

Phase phaseFor(Stage stage, std::string_view pass, PassRole role) {
  static const std::array<Phase, 5> kStages = {{{},
                                                {"Analysis", "Analysis"},
                                                {"Copy insertion", "Copies"},
                                                {"Bufferize", "Bufferize"},
                                                {"Materializations", "Materializations"}}};
  static const std::map<PassRole, Phase> kPasses = {
      {PassRole::Canonicalization, {"Canonicalize", "Canonicalize"}},
      {PassRole::BranchHoisting, {"Hoist out of branches", "Hoist"}},
      {PassRole::LoopHoisting, {"Hoist out of loops", "Hoist"}},
      {PassRole::LoopLowering, {"Lower to loops", "Lower"}},
      {PassRole::ParallelLoopLowering, {"Lower to parallel loops", "Lower"}},
      {PassRole::AffineLoopLowering, {"Lower to affine loops", "Lower"}}};
  if (stage != WholePass)
    return kStages.at(stage);
  const auto known = kPasses.find(role);
  return known != kPasses.end() ? known->second : Phase{std::string(pass), std::string(pass)};
}

} // namespace

void Outline::mark(Landmark kind, StepIndex step) {
  std::vector<StepIndex> &steps = landmarks_.at(static_cast<size_t>(kind));
  if (steps.empty() || steps.back() != step)
    steps.push_back(step);
}

void Outline::setFindings(std::vector<StepIndex> steps) {
  landmarks_.at(static_cast<size_t>(Landmark::Finding)) = std::move(steps);
}

void Outline::extend(const Trace &trace) {
  const StepIndex first = stepCount() + 1;
  for (StepIndex step = first; step <= trace.stepCount(); ++step) {
    const StepRow &row = trace.step(step);
    if (row.kind == StepKind::Bufferize)
      bufferizing_ = row.pass;
    const Stage stage = row.kind == StepKind::Analysis        ? Analysis
                        : row.kind == StepKind::CopyInsertion ? Copies
                        : row.kind == StepKind::Bufferize     ? Bufferize
                        : row.pass == bufferizing_ && row.kind != StepKind::Pattern
                            ? Materializations
                            : WholePass;
    const auto [entry, isNew] =
        phaseByStage_.try_emplace({trace.pass(row.pass).position, stage}, phases_.size());
    if (isNew)
      phases_.push_back(phaseFor(stage, passName(trace, step), trace.pass(row.pass).role));
    Phase &phase = phases_[entry->second];
    phaseOf_.push_back(entry->second);
    ++phase.stepCount;
    if (isCleanUp(row.kind) && !phase.items.empty() && phase.items.back().last == step - 1 &&
        isCleanUp(trace.step(step - 1).kind))
      phase.items.back().last = step;
    else
      phase.items.push_back({step, step});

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

std::vector<Outline::Stretch> Outline::stretches() const {
  std::vector<Stretch> all;
  for (const Phase &phase : phases_) {
    const StepIndex first = phase.items.front().first;
    if (all.empty() || first > all.back().last)
      all.push_back({first, 0, phase.shortTitle});
    else if (all.back().title.find(phase.shortTitle) == std::string::npos)
      all.back().title += concat(" · ", phase.shortTitle);
    all.back().last = std::max(all.back().last, phase.items.back().last);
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
  const StepIndex end = direction > 0 ? stepCount() : 0;
  while (from != end) {
    from += direction;
    if (from <= 1 || phaseOf_[from] != phaseOf_[from - 1])
      break;
  }
  return from;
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
