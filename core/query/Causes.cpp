#include "query/Causes.h"

#include "query/Decisions.h"
#include "query/Ledger.h"
#include "query/Lineage.h"
#include "query/Materializations.h"
#include "trace/Changes.h"

#include <array>

namespace irscope::query {
namespace {

constexpr std::array<std::string_view, 11> kCauses = {
    "conflict",   "not-writable", "parallel-region", "copy-before-write",
    "new-tensor", "op-semantics", "layout-mismatch", "call-boundary",
    "ownership",  "from-input",   "unknown"};

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool isCast(const Trace &trace, OpId op) { return entryKindOf(trace, op) == EntryKind::Cast; }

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
  const auto rows = trace.at(&Batch::copies, trace.bornAt(op));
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
  reason.cause = decision->placement == Placement::Conflict         ? Cause::Conflict
                 : decision->placement == Placement::NotWritable    ? Cause::NotWritable
                 : decision->placement == Placement::ParallelRegion ? Cause::ParallelRegion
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
  const std::string_view name = trace.opName(origin);
  Cause cause = ir.takesShaped(origin) ? Cause::OpSemantics : Cause::NewTensor;
  // Bufferizing a function also gives buffer types to the arguments of its inner blocks.
  if (const OpId branch = branchTaking(trace, op); exists(branch))
    return {Cause::LayoutMismatch, step, branch, op};
  if (isAtBoundary(ir, origin))
    cause = Cause::CallBoundary;
  else if (isCast(trace, op) ? name != "tensor.cast"
                             : isOneOf(name, {"tensor.collapse_shape", "tensor.reshape"}))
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

Sentence explainBoundary(const Trace &trace, const Reason &reason) {
  const Namer name(trace);
  const Snapshot ir(trace, trace.bornAt(reason.first));
  const OpId callee = ir.is(reason.origin, FormFlag::Call) ? ir.callee(reason.origin) : OpId::None;
  const OpId function = exists(callee) ? callee : ir.function(reason.first);
  Sentence sentence;
  if (!exists(reason.origin))
    return sentence << passName(trace, reason.step)
                    << " changed how buffers are passed to and from "
                    << "functions, and " << name.symbol(function) << " has to follow.";
  const bool casts = isCast(trace, reason.first);
  const bool copies = entryKindOf(trace, reason.first) == EntryKind::Copy;
  ValueId source = ir.operand(reason.first, 0);
  ValueId target = copies ? ir.operand(reason.first, 1) : trace.result(reason.first, 0);
  if (!casts && !copies)
    for (const OpId user : ir.users(target))
      if (entryKindOf(trace, user) == EntryKind::Copy)
        source = ir.operand(user, 0);
  sentence << name(source) << " differs from what " << name.symbol(function)
           << (exists(callee) ? Sentence() << " takes at " << name(reason.origin)
                              : Sentence(" returns"))
           << " in " << differenceOf(trace, ir.typeId(source), ir.typeId(target));
  return sentence << (casts ? "." : ", and no cast is sure to hold.");
}

Sentence explainMismatch(const Trace &trace, const Reason &reason) {
  const Namer name(trace);
  const StepRow &step = trace.step(reason.step);
  if (step.kind == StepKind::Materialization)
    return explain(trace, materializationAt(trace, reason.step));
  const Snapshot ir(trace, trace.bornAt(reason.first));
  Sentence sentence;
  if (!isCast(trace, reason.first))
    return sentence << name(reason.origin) << " cannot be a view of "
                    << name(Snapshot(trace, 0).operand(reason.origin, 0))
                    << ", whose layout may not be contiguous, so it works on a copy.";
  const ValueId source = ir.operand(reason.first, 0);
  const Sentence difference =
      differenceOf(trace, ir.typeId(source), ir.typeId(trace.result(reason.first, 0)));
  if (step.kind == StepKind::Bufferize)
    return sentence << name(source) << " differs from the buffer type that " << name(reason.origin)
                    << " needs in " << difference << ".";
  return sentence << trace.text(step.name) << " left " << name(source)
                  << " with a type that differs from what its users expect in " << difference
                  << ".";
}

Sentence explainSemantics(const Trace &trace, const Reason &reason) {
  const Namer name(trace);
  const Snapshot ir(trace, trace.bornAt(reason.origin));
  Sentence sentence;
  sentence << name(reason.origin);
  if (const auto rows = trace.at(&Batch::copies, reason.step); !rows.empty())
    return sentence
           << " yields " << name(rows.front().original)
           << ", which may not be the buffer that its iteration began with, so it is copied"
           << " into a new one.";
  if (isCast(trace, reason.first))
    return sentence << " is a cast, and stays one on buffers.";
  const ValueId result = trace.result(reason.origin, 0);
  if (entryKindOf(trace, reason.first) != EntryKind::Copy)
    return sentence << " has no destination, so " << name(result) << " needs a buffer of its own.";
  if (trace.opName(reason.origin) == "tensor.concat")
    return sentence << " copies each of its inputs into " << name(result) << ".";
  const ValueId source = ir.operand(reason.origin, 0);
  const ValueId destination = ir.operand(reason.origin, 1);
  const ValueId target = ir.isShaped(destination) ? destination
                         : exists(result)         ? result
                                                  : ir.operand(reason.first, 1);
  return sentence << " copies " << name(source) << " into " << name(target)
                  << ": that is what the op means on buffers.";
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
    const std::string_view pass = passName(trace, born);
    if (isOneOf(pass, {"ownership-based-buffer-deallocation", "buffer-deallocation-simplification",
                       "bufferization-lower-deallocations"}))
      return {Cause::Ownership, born, step.subject, op};
    if (isOneOf(pass, {"buffer-results-to-out-params", "drop-equivalent-buffer-results"}))
      return {Cause::CallBoundary, born, OpId::None, op};
    if (isCast(trace, op))
      return {Cause::LayoutMismatch, born, step.subject, op};
    if (pass == "expand-realloc")
      return {Cause::OpSemantics, born, step.subject, op};
    return {Cause::Unknown, born, step.subject, op};
  }
}

Sentence explain(const Trace &trace, const Reason &reason) {
  const Namer name(trace);
  if (const DecisionRow *decision = decisionAt(trace, reason.step))
    return explain(trace, *decision);
  switch (reason.cause) {
  case Cause::CopyBeforeWrite:
    return Sentence() << "No analysis ran here, so " << name(reason.origin)
                      << " gets a copy to be safe.";
  case Cause::NewTensor:
    return Sentence() << name(reason.origin) << " makes the new tensor "
                      << name(trace.result(reason.origin, 0)) << ", which needs a buffer.";
  case Cause::OpSemantics:
    return explainSemantics(trace, reason);
  case Cause::LayoutMismatch:
    return explainMismatch(trace, reason);
  case Cause::CallBoundary:
    return explainBoundary(trace, reason);
  case Cause::Ownership:
    if (trace.opName(reason.first) == "bufferization.clone")
      return Sentence() << passName(trace, reason.step) << " clones "
                        << name(Snapshot(trace, reason.step).operand(reason.first, 0))
                        << ", since whoever gets it must own it and this function may not.";
    return Sentence() << passName(trace, reason.step)
                      << " made it to work out at run time which buffers to free.";
  case Cause::FromInput:
    return Sentence() << "It is the input's " << name(reason.origin) << ", made anew by a rewrite.";
  default:
    return Sentence() << passName(trace, reason.step) << " made it at " << Namer::step(reason.step)
                      << "; the reason is unknown.";
  }
}

} // namespace irscope::query
