#include "trace/Changes.h"

#include "support/Sorting.h"
#include "trace/Snapshot.h"

#include <array>

namespace irscope {
namespace {

constexpr std::array<std::string_view, 11> kStepKinds = {
    "pass", "analysis", "copy-insertion", "bufferize", "materialization", "pattern",
    "fold", "erase",    "hoist",          "lower",     "attempt"};

} // namespace

std::vector<OpId> Changes::all() const {
  std::vector<OpId> ops;
  for (const auto *list : {&inserted, &erased, &modified, &moved})
    ops.insert(ops.end(), list->begin(), list->end());
  sortUnique(ops);
  return ops;
}

Changes changesBetween(const Trace &trace, StepIndex from, StepIndex to) {
  Changes changes;
  if (from >= to)
    return changes;
  const Snapshot before(trace, from);
  const Snapshot after(trace, to);
  const auto stays = [&](OpId op) { return before.contains(op) && after.contains(op); };

  for (const PlaceRow &row : trace.rows<PlaceRow>(from + 1, to)) {
    if (stays(row.op))
      changes.moved.push_back(row.op);
    else if (after.contains(row.op))
      changes.inserted.push_back(row.op);
    else if (before.contains(row.op))
      changes.erased.push_back(row.op);
  }
  for (const VersionRow &row : trace.rows<VersionRow>(from + 1, to))
    if (stays(row.op))
      changes.modified.push_back(row.op);
  for (const RewiringRow &row : trace.rows<RewiringRow>(from + 1, to))
    if (stays(row.op))
      changes.modified.push_back(row.op);
  for (const SignatureRow &row : trace.rows<SignatureRow>(from + 1, to))
    if (const OpId owner = after.owner(row.block); stays(owner))
      changes.modified.push_back(owner);
  for (const BlockPlaceRow &row : trace.rows<BlockPlaceRow>(from + 1, to)) {
    if (const OpId owner = after.owner(row.block); stays(owner))
      changes.modified.push_back(owner);
    if (before.owner(row.block) != after.owner(row.block))
      std::ranges::copy_if(after.ops(row.block), std::back_inserter(changes.moved), stays);
  }
  for (auto *list : {&changes.inserted, &changes.erased, &changes.modified, &changes.moved})
    sortUnique(*list);
  return changes;
}

Changes changesOf(const Trace &trace, StepIndex step) {
  return step ? changesBetween(trace, step - 1, step) : Changes{};
}

std::string_view nameOf(StepKind kind) { return kStepKinds.at(raw(kind)); }

std::optional<StepKind> stepKindNamed(std::string_view name) {
  const auto *found = std::ranges::find(kStepKinds, name);
  if (found == kStepKinds.end())
    return std::nullopt;
  return static_cast<StepKind>(found - kStepKinds.begin());
}

std::string_view functionName(const Trace &trace, StepIndex step) {
  return Snapshot(trace, step).symbol(trace.step(step).function);
}

std::string_view passName(const Trace &trace, StepIndex step) {
  return trace.text(trace.pass(trace.step(step).pass).name);
}

} // namespace irscope
