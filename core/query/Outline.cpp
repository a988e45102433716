#include "query/Outline.h"

#include "query/Ledger.h"
#include "trace/Changes.h"
#include "trace/Text.h"

namespace irscope::query {
namespace {

enum Stage : uint8_t { WholePass, Analysis, Copies, Bufferize, Materializations };

Phase phaseFor(Stage stage, std::string_view pass) {
  static const std::array<Phase, 5> kStages = {{{},
                                                {"Analysis", "Analysis"},
                                                {"Copy insertion", "Copies"},
                                                {"Bufferize", "Bufferize"},
                                                {"Materializations", "Materializations"}}};
  static const std::map<std::string_view, Phase> kPasses = {
      {"canonicalize", {"Canonicalize", "Canonicalize"}},
      {"buffer-hoisting", {"Hoist out of branches", "Hoist"}},
      {"buffer-loop-hoisting", {"Hoist out of loops", "Hoist"}},
      {"convert-linalg-to-loops", {"Lower to loops", "Lower"}},
      {"convert-linalg-to-parallel-loops", {"Lower to parallel loops", "Lower"}},
      {"convert-linalg-to-affine-loops", {"Lower to affine loops", "Lower"}}};
  if (stage != WholePass)
    return kStages.at(stage);
  const auto known = kPasses.find(pass);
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
  const auto ops = trace.all(&Batch::ops);
  auto made = trace.during(&Batch::ops, first, kNever).begin();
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
      phases_.push_back(phaseFor(stage, passName(trace, step)));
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
             std::ranges::any_of(trace.at(&Batch::copies, step),
                                 [&](const CopyRow &copy) { return copiesContents(trace, copy); }))
      mark(Landmark::Copy, step);
    for (; made != ops.end() && made->step == step; ++made)
      if (const auto kind = entryKindOf(trace, OpId{static_cast<uint32_t>(made - ops.begin())})) {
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

} // namespace irscope::query
