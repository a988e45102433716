#include "analysis/bufferization/Causes.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/memory/AllocationSites.h"
#include "analysis/provenance/Lineage.h"

#include <array>

namespace irscope::analysis {
namespace {

constexpr std::array<std::string_view, 13> kCauses = {
    "conflict",     "not-writable",    "parallel-region", "copy-before-write", "new-tensor",
    "op-semantics", "layout-mismatch", "call-boundary",   "ownership",         "from-input",
    "override",     "scratch",         "unknown"};

bool isAtBoundary(const Snapshot &ir, OpId op) {
  return ir.is(op, FormFlag::Call) || ir.is(op, FormFlag::Function) || ir.is(op, FormFlag::Returns);
}

/// The branch that a cast was made for, or None.
OpId branchTaking(const Trace &trace, OpId op) {
  const Snapshot ir(trace, trace.bornAt(op));
  if (isCast(trace, op))
    for (const OpId user : ir.users(trace.result(op, 0)))
      if (!ir.version(user).successors.empty())
        return user;
  return OpId::None;
}

const CopyRow *copyRowOf(const Trace &trace, OpId op) {
  const auto rows = trace.rowsAt<CopyRow>(trace.bornAt(op));
  const auto found = std::ranges::find(rows, op, &CopyRow::op);
  return found == rows.end() ? nullptr : &*found;
}

Reason ofInsertedCopy(const Trace &trace, const CopyRow &copy, OpId first) {
  Reason reason{Cause::Unknown, copy.step, trace.step(copy.step).subject, first};
  if (copy.reason == CopyReason::CopyBeforeWrite)
    reason.cause = Cause::CopyBeforeWrite;
  else if (copy.reason == CopyReason::LoopYield)
    reason.cause = Cause::OpSemantics;
  const DecisionRow *decision = decisionAt(trace, copy.decision);
  if (!decision)
    return reason;
  reason.step = decision->step;
  reason.cause = decision->placement == Placement::Conflict               ? Cause::Conflict
                 : decision->placement == Placement::NotWritable          ? Cause::NotWritable
                 : decision->placement == Placement::ParallelRegion       ? Cause::ParallelRegion
                 : decision->placement == Placement::OverriddenOutOfPlace ? Cause::Overridden
                                                                          : Cause::Unknown;
  return reason;
}

/// Bufferizing one op may make others, which are bufferized in turn: a pad becomes a generate.
Reason ofBufferized(const Trace &trace, OpId op) {
  StepIndex step = trace.bornAt(op);
  OpId origin = trace.step(step).subject;
  while (trace.bornAt(origin) > 0 && trace.bornAt(origin) < step &&
         trace.step(trace.bornAt(origin)).kind == StepKind::Bufferize) {
    step = trace.bornAt(origin);
    origin = trace.step(step).subject;
  }
  if (const CopyRow *copy = copyRowOf(trace, origin); copy && !isCast(trace, op))
    return ofInsertedCopy(trace, *copy, op);

  const Snapshot ir(trace, step - 1);
  Cause cause = ir.takesShaped(origin) ? Cause::OpSemantics : Cause::NewTensor;
  // Bufferizing a function also gives buffer types to the arguments of its inner blocks.
  if (const OpId branch = branchTaking(trace, op); exists(branch))
    return {Cause::LayoutMismatch, step, branch, op};
  if (isAtBoundary(ir, origin))
    cause = Cause::CallBoundary;
  else if (isCast(trace, op) ? !ir.is(origin, FormFlag::Casts) : ir.is(origin, FormFlag::Reshapes))
    cause = Cause::LayoutMismatch;
  return {cause, step, origin, op};
}

Reason ofFoldedPair(const Trace &trace, OpId op) {
  const StepIndex step = trace.bornAt(op);
  const OpId pair = trace.step(step).subject;
  const StepIndex made = trace.bornAt(pair);
  const OpId asker = trace.step(made).subject;
  if (made > 0 && isAtBoundary(Snapshot(trace, made), asker))
    return {Cause::CallBoundary, made, asker, op};
  return {Cause::LayoutMismatch, step, pair, op};
}

} // namespace

std::string_view nameOf(Cause cause) { return kCauses.at(static_cast<size_t>(cause)); }

Reason reasonFor(const Trace &trace, OpId op) {
  while (true) {
    const StepIndex born = trace.bornAt(op);
    if (born == 0)
      return {Cause::FromInput, 0, op, op};
    if (const CopyRow *copy = copyRowOf(trace, op))
      return ofInsertedCopy(trace, *copy, op);
    const StepRow &step = trace.step(born);
    const OpId former = predecessor(trace, op);
    // An op that frees one buffer and makes another means the copy between them.
    if (const FormRow &form = trace.form(trace.bestForm(former));
        form.has(FormFlag::Allocates) && form.has(FormFlag::Frees) && !isCast(trace, op) &&
        trace.opName(former) != trace.opName(op))
      return {Cause::OpSemantics, born, former, op};
    const bool continues =
        entryKindOf(trace, former).has_value() && isCast(trace, former) == isCast(trace, op);
    if (continues) {
      op = former;
      continue;
    }
    if (step.kind == StepKind::Bufferize)
      return ofBufferized(trace, op);
    if (step.kind == StepKind::Materialization)
      return ofFoldedPair(trace, op);
    const PassRole role = trace.pass(step.pass).role;
    if (role == PassRole::Deallocation || role == PassRole::DeallocationLowering)
      return {Cause::Ownership, born, step.subject, op};
    if (role == PassRole::SignatureChange)
      return {Cause::CallBoundary, born, OpId::None, op};
    if (isCast(trace, op))
      return {Cause::LayoutMismatch, born, step.subject, op};
    if (step.kind == StepKind::Pattern && trace.form(trace.bestForm(op)).has(FormFlag::OnStack) &&
        exists(step.subject))
      return {Cause::Scratch, born, step.subject, op};
    const bool wasDeclared =
        trace.form(trace.bestForm(op)).has(FormFlag::AllocatesPointer) &&
        std::ranges::count(trace.rowsOf<EffectRow>(trace.bestForm(step.subject)), Effect::Allocate,
                           &EffectRow::effect) > 0;
    return {wasDeclared ? Cause::OpSemantics : Cause::Unknown, born, step.subject, op};
  }
}

} // namespace irscope::analysis
