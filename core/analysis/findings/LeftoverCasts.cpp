#include "analysis/findings/LeftoverCasts.h"

#include "analysis/passes/PassRuns.h"
#include "support/Sorting.h"

namespace irscope::analysis {
namespace {

using BranchesByTarget = std::unordered_map<BlockId, std::vector<OpId>>;

bool undoes(const Snapshot &ir, OpId second, OpId first) {
  const Trace &trace = ir.trace();
  if (!exists(first) || !ir.is(first, FormFlag::Converts) || !ir.is(second, FormFlag::Converts) ||
      ir.version(first).operands.size() != trace.op(second).resultCount)
    return false;
  for (uint32_t index = 0; index < trace.op(second).resultCount; ++index)
    if (ir.typeId(ir.operand(first, index)) != ir.typeId(trace.result(second, index)))
      return false;
  return true;
}

std::vector<OpId> usersOfResults(const Snapshot &ir, OpId op) {
  std::vector<OpId> users;
  for (uint32_t index = 0; index < ir.trace().op(op).resultCount; ++index)
    std::ranges::copy(ir.users(ir.trace().result(op, index)), std::back_inserter(users));
  sortUnique(users);
  return users;
}

BranchesByTarget branchesByTarget(const Snapshot &ir) {
  BranchesByTarget branches;
  for (const OpId op : ir.trace().opsBorn())
    if (ir.contains(op))
      for (const ReferenceRow &successor : ir.version(op).successors)
        branches[BlockId{successor.id}].push_back(op);
  return branches;
}

LeftoverCast causeOfCast(const Snapshot &ir, OpId cast, const std::vector<PassRun> &runs,
                         const BranchesByTarget &branches) {
  using Cause = LeftoverCast::Cause;
  const Trace &trace = ir.trace();
  OpId first = cast;
  while (exists(trace.op(first).original) && trace.op(first).original < first)
    first = trace.op(first).original;
  const StepIndex madeAt = trace.bornAt(first);
  const ValueId operand = ir.operand(cast, 0);
  std::vector<OpId> users = usersOfResults(ir, cast);
  if (users.empty())
    return {cast, Cause::Unused, {}, madeAt};
  if (const OpId definer = trace.value(operand).op; undoes(ir, cast, definer))
    return {cast, Cause::Cancels, {definer}, madeAt};
  const OpId reverse = users.front();
  std::erase_if(users, [&](OpId user) { return undoes(ir, user, cast); });
  if (users.empty())
    return {cast, Cause::Cancels, {reverse}, madeAt};
  if (madeAt == 0)
    return {cast, Cause::FromInput, users, madeAt};

  // The converted side of a cast is the one that came with it.
  const PassRun &run = runs[raw(trace.step(madeAt).pass)];
  const ValueId converted = Snapshot(trace, run.end).operand(first, 0);
  if (!exists(operand) || !Snapshot(trace, run.start).contains(converted))
    return {cast, Cause::Users, users, madeAt};
  const auto feeding = branches.find(ir.blockOf(operand));
  if (feeding == branches.end())
    return {cast, Cause::Definer, {ir.definer(operand)}, madeAt};
  return {cast, Cause::Branches, feeding->second, madeAt};
}

} // namespace

std::vector<LeftoverCast> leftoverCastsOf(const Snapshot &ir) {
  const Trace &trace = ir.trace();
  std::vector<LeftoverCast> casts;
  std::vector<PassRun> runs;
  BranchesByTarget branches;
  for (const OpId op : trace.opsBorn()) {
    if (!trace.form(trace.bestForm(op)).has(FormFlag::Converts) || !ir.contains(op))
      continue;
    if (casts.empty()) {
      runs = passRunsOf(trace);
      branches = branchesByTarget(ir);
    }
    casts.push_back(causeOfCast(ir, op, runs, branches));
  }
  return casts;
}

} // namespace irscope::analysis
