#include "check/Conversions.h"

#include <mlir/IR/Builders.h>
#include <set>

namespace irscope::interpreter {

namespace {

using mlir::UnrealizedConversionCastOp;

/// The ops that a pattern has replaced by the step of `ir`, and that a later step erases.
std::set<OpId> replacedOps(const Snapshot &ir) {
  const Trace &trace = ir.trace();
  const PassId pass = trace.step(ir.step()).pass;
  std::vector<OpId> erased;
  std::map<OpId, StepIndex> rewrittenAt;
  StepIndex first = ir.step();
  while (first > 1 && trace.step(first - 1).pass == pass)
    --first;
  for (StepIndex step = first; step <= trace.stepCount() && trace.step(step).pass == pass; ++step) {
    const StepRow &row = trace.step(step);
    if (row.kind != StepKind::Erase || trace.text(row.name) != kReplacedOp)
      rewrittenAt[row.subject] = step;
    else if (step > ir.step())
      erased.push_back(row.subject);
  }
  // They are erased in the order of their patterns. One that had none, such as a loop's terminator,
  // went with the next.
  std::set<OpId> replaced;
  StepIndex when = kNever;
  for (const OpId op : std::views::reverse(erased)) {
    when = rewrittenAt.contains(op) ? rewrittenAt[op] : when;
    if (when <= ir.step())
      replaced.insert(op);
  }
  return replaced;
}

/// What stands for a value in `ir` once the ops `replaced` are gone; None if nothing does.
ValueId replacementIn(const Snapshot &ir, const std::set<OpId> &replaced, ValueId value) {
  constexpr unsigned kMostHops = 32;
  const Trace &trace = ir.trace();
  for (unsigned hop = 0; exists(value) && hop < kMostHops; ++hop) {
    const OpId definer = trace.value(value).op;
    if (ir.contains(value) && !replaced.contains(definer))
      return value;
    // The conversion makes some of its casts only at the end.
    if (exists(definer) && trace.bornAt(definer) > ir.step() &&
        trace.opName(definer) == std::string_view(UnrealizedConversionCastOp::getOperationName()))
      value = trace.version(definer, trace.bornAt(definer)).operand(0);
    else
      value = trace.replacementOf(value) ? trace.replacementOf(value)->to : ValueId::None;
  }
  return ValueId::None;
}

} // namespace

bool commitConversion(const Snapshot &ir, mlir::ModuleOp module, TraceIds &ids) {
  const std::set<OpId> replaced = ir.step() ? replacedOps(ir) : std::set<OpId>();
  llvm::SetVector<mlir::Operation *> doomed;
  std::vector<mlir::Operation *> staying;
  module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    // The text has a cast of nothing for a value that has left the IR before its users.
    const bool isStandIn =
        isa<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 0 && !ids.ops.contains(op);
    if (isStandIn || replaced.contains(ids.ops.lookup(op))) {
      doomed.insert(op);
      return mlir::WalkResult::skip();
    }
    staying.push_back(op);
    return mlir::WalkResult::advance();
  });
  if (doomed.empty())
    return true;
  llvm::DenseMap<ValueId, mlir::Value> valueOf;
  for (const auto [value, id] : ids.values)
    valueOf[id] = value;
  for (mlir::Operation *op : staying)
    for (mlir::OpOperand &use : op->getOpOperands()) {
      if (!doomed.contains(use.get().getDefiningOp()))
        continue;
      const ValueId old = ids.values.contains(use.get())
                              ? ids.values.lookup(use.get())
                              : ir.operand(ids.ops.lookup(op), use.getOperandNumber());
      const mlir::Value replacement = valueOf.lookup(replacementIn(ir, replaced, old));
      if (!replacement)
        return false;
      mlir::OpBuilder builder(op);
      use.set(replacement.getType() == use.get().getType()
                  ? replacement
                  : UnrealizedConversionCastOp::create(builder, op->getLoc(), use.get().getType(),
                                                       replacement)
                        .getResult(0));
    }
  for (mlir::Operation *op : doomed)
    op->walk([&](mlir::Operation *each) {
      ids.ops.erase(each);
      each->dropAllReferences();
    });
  for (mlir::Operation *op : doomed) {
    op->dropAllDefinedValueUses();
    op->erase();
  }
  return true;
}

} // namespace irscope::interpreter
