#include "analysis/Conversions.h"

namespace irscope::analysis {
namespace {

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
  std::ranges::sort(users);
  users.erase(std::ranges::unique(users).begin(), users.end());
  return users;
}

/// None for the first block of a region.
std::vector<OpId> branchesTo(const Snapshot &ir, BlockId target) {
  std::vector<OpId> branches;
  const OpId owner = ir.owner(target);
  if (!exists(target) || ir.entry(owner, 0) == target)
    return branches;
  for (const BlockId block : ir.blocks(owner))
    if (const OpId last = ir.lastOp(block);
        std::ranges::count(ir.version(last).successors, raw(target), &ReferenceRow::id))
      branches.push_back(last);
  return branches;
}

} // namespace

Superseded::Superseded(const Snapshot &ir) {
  const Trace &trace = ir.trace();
  if (ir.step() == 0)
    return;
  const Rows<ConversionRow> ended = trace.rows<ConversionRow>(0, ir.step() - 1);
  for (const SupersededRow &row :
       trace.rows<SupersededRow>(ended.empty() ? 0 : ended.back().step + 1, ir.step())) {
    if (ops_.empty())
      ops_.resize(size_t{trace.opCount()} + 1);
    ops_[raw(row.op)] = true;
  }
}

bool Superseded::has(const Snapshot &ir, OpId op) const {
  const auto isListed = [this](OpId each) { return raw(each) < ops_.size() && ops_[raw(each)]; };
  return !ops_.empty() && (isListed(op) || std::ranges::any_of(ir.ancestors(op), isListed));
}

const ConversionRow *conversionEndedBy(const Trace &trace, StepIndex step) {
  if (step == 0 || trace.step(step).kind != StepKind::Pass)
    return nullptr;
  for (const ConversionRow &row : trace.rowsAt<ConversionRow>(step - 1))
    if (row.pass == trace.step(step).pass && row.start < row.step)
      return &row;
  return nullptr;
}

bool wasRolledBack(const Trace &trace, const ConversionRow &conversion) {
  return conversion.failed && conversion.start < conversion.step &&
         conversion.step < trace.stepCount() &&
         std::ranges::all_of(
             trace.opsBorn(conversion.start + 1, conversion.step),
             [&](OpId op) { return trace.erasedAt(op) <= conversion.step + 1; });
}

LeftoverCast leftoverCast(const Snapshot &ir, OpId cast, const std::vector<PassRun> &runs) {
  using Cause = LeftoverCast::Cause;
  const Trace &trace = ir.trace();
  OpId first = cast;
  while (exists(trace.op(first).original) && trace.op(first).original < first)
    first = trace.op(first).original;
  const StepIndex madeAt = trace.bornAt(first);
  const ValueId operand = ir.operand(cast, 0);
  std::vector<OpId> users = usersOfResults(ir, cast);
  if (users.empty())
    return {Cause::Unused, {}, madeAt};
  if (const OpId definer = trace.value(operand).op; undoes(ir, cast, definer))
    return {Cause::Cancels, {definer}, madeAt};
  const OpId reverse = users.front();
  std::erase_if(users, [&](OpId user) { return undoes(ir, user, cast); });
  if (users.empty())
    return {Cause::Cancels, {reverse}, madeAt};
  if (madeAt == 0)
    return {Cause::FromInput, users, madeAt};

  // The converted side of a cast is the one that came with it.
  const PassRun &run = runs[raw(trace.step(madeAt).pass)];
  const ValueId converted = Snapshot(trace, run.end).operand(first, 0);
  if (!exists(operand) || !Snapshot(trace, run.start).contains(converted))
    return {Cause::Users, users, madeAt};
  std::vector<OpId> branches = branchesTo(ir, trace.value(operand).block);
  if (branches.empty())
    return {Cause::Definer, {ir.definer(operand)}, madeAt};
  return {Cause::Branches, std::move(branches), madeAt};
}

} // namespace irscope::analysis
