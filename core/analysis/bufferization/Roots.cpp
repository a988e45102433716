#include "analysis/bufferization/Roots.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/bufferization/Materializations.h"
#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Sizes.h"

#include <array>

namespace irscope::analysis {
namespace {

constexpr std::array kKinds = std::to_array<std::string_view>({"constant",
                                                               "read-only-argument",
                                                               "function-boundaries",
                                                               "read-only-tensor",
                                                               "shared-destination",
                                                               "outer-tensor",
                                                               "next-iteration",
                                                               "read-by-writer",
                                                               "later-read",
                                                               "shared-by-threads",
                                                               "no-analysis",
                                                               "new-tensor",
                                                               "insertion",
                                                               "no-destination",
                                                               "loop-yield",
                                                               "argument-layout",
                                                               "layout",
                                                               "signature",
                                                               "ownership",
                                                               "cast",
                                                               "other"});

/// Chains of views are short, and a value may have thousands of users.
constexpr unsigned kMostViews = 8;

Root at(const Snapshot &ir, RootKind kind, ValueId value) {
  return {kind, value, ir.definer(value)};
}

bool isArgument(const Snapshot &ir, ValueId value) {
  const OpId definer = ir.definer(value);
  return ir.is(definer, FormFlag::Function) && ir.blockOf(value) == ir.entry(definer, 0);
}

/// Whether the op, once it was on buffers, wrote to one. What a body or a callee does is not known.
bool writesOnBuffers(const Trace &trace, OpId op) {
  const StepIndex step = trace.erasedAt(op);
  if (step == kNever || trace.step(step).subject != op)
    return false;
  return std::ranges::any_of(trace.opsBornAt(step), [&](OpId made) {
    const FormId form = trace.bestForm(made);
    return trace.form(form).has(FormFlag::Loop) || trace.form(form).has(FormFlag::Call) ||
           std::ranges::count(trace.rowsOf<EffectRow>(form), Effect::Write, &EffectRow::effect) > 0;
  });
}

/// Whether bufferization had `op` write into the buffer of its tensor operand `value`, or into a
/// copy of that, itself or through a view. `ir` is from before any copy was inserted.
bool writesInto(const Snapshot &ir, OpId op, ValueId value, unsigned viewsLeft = kMostViews) {
  if (viewsLeft == 0 || !handsOnBuffer(ir.trace(), op, value))
    return false;
  const ValueId view = ir.trace().result(op, 0);
  return writesOnBuffers(ir.trace(), op) || std::ranges::any_of(ir.users(view), [&](OpId user) {
           return writesInto(ir, user, view, viewsLeft - 1);
         });
}

bool isSharedDestination(const Snapshot &ir, const DecisionRow &decision) {
  // Which of several conflicts MLIR meets first depends on addresses, and must not matter here.
  const bool writesItself =
      decision.write == decision.op || writesOnBuffers(ir.trace(), decision.op);
  // A slice that is written and then inserted where it came from is one use, not two.
  const auto isRival = [&](OpId user) {
    return user != decision.op && writesInto(ir, user, decision.value) &&
           (writesItself || user != decision.read);
  };
  return std::ranges::any_of(ir.users(decision.value), isRival) &&
         writesInto(ir, decision.op, decision.value);
}

bool startsLoopAround(const Snapshot &ir, OpId op, ValueId value) {
  return std::ranges::any_of(ir.ancestors(op), [&](OpId outer) {
    return ir.is(outer, FormFlag::Loop) &&
           std::ranges::count(ir.version(outer).operands, raw(value), &ReferenceRow::id) > 0;
  });
}

Root ofConflict(const Snapshot &ir, const DecisionRow &decision) {
  using enum RootKind;
  if (startsLoopAround(ir, decision.op, decision.value) &&
      writesInto(ir, decision.op, decision.value))
    return at(ir, OuterTensor, decision.value);
  if (exists(decision.region))
    return at(ir, NextIteration, decision.value);
  if (isSharedDestination(ir, decision))
    return at(ir, SharedDestination, decision.value);
  return at(ir, decision.read == decision.write ? ReadByWriter : LaterRead, decision.value);
}

Root ofDecision(const Trace &trace, const DecisionRow &decision) {
  using enum RootKind;
  const Snapshot ir(trace, decision.step);
  if (decision.placement == Placement::Conflict)
    return ofConflict(ir, decision);
  if (decision.placement == Placement::ParallelRegion)
    return at(ir, SharedByThreads, decision.definition);
  if (decision.placement != Placement::NotWritable)
    return {Other, {}, decision.op};
  const RootKind kind = lacksFunctionBoundaries(trace, decision) ? Boundaries
                        : isArgument(ir, decision.definition)    ? ReadOnlyArgument
                        : ir.is(ir.definer(decision.definition), FormFlag::Constant)
                            ? Constant
                            : ReadOnlyTensor;
  return at(ir, kind, decision.definition);
}

/// What `value` is a cast of, or a view of all of, however many lie between.
ValueId baseOf(const Snapshot &ir, ValueId value) {
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    const OpId definer = ir.trace().value(value).op;
    const Rows<FlowRow> flows = ir.facts<FlowRow>(definer);
    const auto *view = std::ranges::find_if(flows, [&](const FlowRow &flow) {
      return flow.isView() && ir.targetOf(definer, flow) == value;
    });
    if (view == flows.end())
      break;
    const ValueId viewed = ir.operand(definer, view->operand);
    if (view->kind == FlowKind::ViewAsResult &&
        bytesOf(ir, viewed).known != bytesOf(ir, value).known)
      break;
    value = viewed;
  }
  return value;
}

Root ofMismatch(const Trace &trace, const Reason &reason) {
  using enum RootKind;
  const Snapshot ir(trace, reason.step - 1);
  const ValueId source = trace.step(reason.step).kind == StepKind::Materialization
                             ? materializationAt(trace, reason.step).source
                             : ir.operand(reason.origin, 0);
  const ValueId base = baseOf(ir, source);
  const bool isOpen = !ir.isBuffer(base) || exists(ir.type(base).layout);
  return isArgument(ir, base) && isOpen ? at(ir, ArgumentLayout, base)
                                        : Root{Layout, {}, reason.origin};
}

Root ofSemantics(const Trace &trace, const Reason &reason) {
  using enum RootKind;
  if (!trace.rowsAt<CopyRow>(reason.step).empty())
    return {LoopYield, {}, reason.origin};
  const auto allocatesBuffer = [&](OpId op) {
    const FormRow &form = trace.form(trace.bestForm(op));
    return form.has(FormFlag::Allocates) || form.has(FormFlag::AllocatesTensor) ||
           form.has(FormFlag::AllocatesPointer);
  };
  const bool allocates = allocatesBuffer(reason.first) ||
                         std::ranges::any_of(trace.opsBornAt(reason.step), allocatesBuffer);
  return {allocates ? NoDestination : Insertion, {}, reason.origin};
}

} // namespace

std::string_view nameOf(RootKind kind) { return kKinds.at(static_cast<size_t>(kind)); }

bool handsOnBuffer(const Trace &trace, OpId op, ValueId value) {
  for (const MergeRow &merge : trace.mergesOf(op))
    if (Snapshot(trace, merge.step).operand(op, merge.operand) == value)
      return true;
  for (const StepIndex step : trace.versionSteps(op))
    for (const CopyRow &copy : trace.rowsAt<CopyRow>(step))
      if (copy.original == value)
        return true;
  return false;
}

const DecisionRow *decisionBehind(const Trace &trace, const Reason &reason) {
  if (reason.cause != Cause::OpSemantics)
    return decisionAt(trace, reason.step);
  if (ofSemantics(trace, reason).kind != RootKind::Insertion)
    return nullptr;
  ValueId value = Snapshot(trace, trace.bornAt(reason.origin)).operand(reason.origin, 0);
  for (unsigned depth = 0; depth < kMaxDepth && exists(value); ++depth) {
    for (const StepIndex step : trace.versionSteps(trace.value(value).op))
      if (const DecisionRow *decision = decisionAt(trace, step); decision && !decision->inPlace()) {
        const Root root = ofDecision(trace, *decision);
        if ((root.kind == RootKind::OuterTensor || root.kind == RootKind::SharedByThreads) &&
            startsLoopAround({trace, decision->step}, reason.origin, root.value))
          return decision;
      }
    const std::vector<MergeRow> merges = trace.mergesInto(value);
    if (merges.empty())
      break;
    value = Snapshot(trace, merges.front().step).operand(merges.front().op, merges.front().operand);
  }
  return nullptr;
}

OpId blamedFor(const Trace &trace, const Reason &reason) {
  const DecisionRow *decision = decisionBehind(trace, reason);
  if (!decision)
    return reason.origin;
  const OpId maker = trace.value(decision->value).op;
  return trace.opName(maker) == "tensor.extract_slice" ? maker : decision->op;
}

Root rootOf(const Trace &trace, const Reason &reason) {
  using enum RootKind;
  if (entryKindOf(trace, reason.first) == EntryKind::Cast)
    return {Cast, {}, reason.origin};
  if (const DecisionRow *decision = decisionBehind(trace, reason))
    return ofDecision(trace, *decision);
  switch (reason.cause) {
  case Cause::CopyBeforeWrite:
    return {NoAnalysis, {}, reason.origin};
  case Cause::NewTensor:
    return {NewTensor, trace.result(reason.origin, 0), reason.origin};
  case Cause::OpSemantics:
    return ofSemantics(trace, reason);
  case Cause::LayoutMismatch:
    return ofMismatch(trace, reason);
  case Cause::CallBoundary:
    return {Signature, {}, reason.origin};
  case Cause::Ownership:
    return {Ownership, {}, reason.origin};
  default:
    return {Other, {}, reason.origin};
  }
}

} // namespace irscope::analysis
