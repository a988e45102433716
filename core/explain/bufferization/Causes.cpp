#include "explain/bufferization/Causes.h"

#include "analysis/bufferization/Roots.h"
#include "analysis/memory/AllocationSites.h"
#include "explain/bufferization/Decisions.h"
#include "explain/bufferization/Materializations.h"
#include "explain/passes/Schedules.h"
#include "trace/Changes.h"
#include "trace/Inference.h"

namespace irscope::explain {
namespace {

using namespace analysis;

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
  auto [source, target] = transferOf(ir, reason.first);
  if (!casts && !copies)
    for (const OpId user : ir.users(target))
      if (entryKindOf(trace, user) == EntryKind::Copy)
        source = transferOf(ir, user).source;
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
    return sentenceFor(trace, materializationAt(trace, reason.step));
  const Snapshot ir(trace, trace.bornAt(reason.first));
  Sentence sentence;
  if (!isCast(trace, reason.first))
    return sentence << name(reason.origin) << " cannot be a view of "
                    << name(Snapshot(trace, 0).operand(reason.origin, 0))
                    << ", whose layout may not be contiguous, so it works on a copy.";
  const ValueId source = ir.operand(reason.first, 0);
  const TypeId target = ir.typeId(trace.result(reason.first, 0));
  if (ir.typeId(source) == target)
    return sentence << trace.text(step.name) << " casts " << name(source)
                    << " to the type that it already has.";
  const Sentence difference = differenceOf(trace, ir.typeId(source), target);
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
  if (const auto rows = trace.rowsAt<CopyRow>(reason.step); !rows.empty())
    return sentence
           << " yields " << name(rows.front().original)
           << ", which may not be the buffer that its iteration began with, so it is copied"
           << " into a new one.";
  if (isCast(trace, reason.first))
    return sentence << " is a cast, and stays one on buffers.";
  const ValueId result = trace.result(reason.origin, 0);
  if (entryKindOf(trace, reason.first) != EntryKind::Copy)
    return sentence << " has no destination, so " << name(result) << " needs a buffer of its own.";
  if (std::ranges::count_if(trace.opsBornAt(trace.bornAt(reason.first)),
                            [&](OpId op) { return entryKindOf(trace, op) == EntryKind::Copy; }) >
          1 &&
      trace.step(trace.bornAt(reason.first)).subject == reason.origin)
    return sentence << " copies each of its inputs into " << name(result) << ".";
  const ValueId source = ir.operand(reason.origin, 0);
  const ValueId destination = ir.operand(reason.origin, 1);
  const ValueId target = ir.isShaped(destination) ? destination
                         : exists(result)         ? result
                                                  : transferOf(ir, reason.first).target;
  return sentence << " copies " << name(source) << " into " << name(target)
                  << ": that is what the op means on buffers.";
}

} // namespace

Sentence scheduleBehind(const Trace &trace, const Reason &reason) {
  const OpId blamed = blamedFor(trace, reason);
  const TransformRow *transform = transformBehind(trace, blamed);
  if (!transform)
    return {};
  return Sentence(" The ") << Namer(trace).name(blamed) << " behind it was made by "
                           << placeOf(trace, *transform) << ", at " << Namer::step(transform->step)
                           << ".";
}

Sentence sentenceFor(const Trace &trace, const Reason &reason) {
  return directCauseOf(trace, reason) << scheduleBehind(trace, reason);
}

Sentence directCauseOf(const Trace &trace, const Reason &reason) {
  const Namer name(trace);
  if (const DecisionRow *decision = decisionAt(trace, reason.step))
    return sentenceFor(trace, *decision);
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
    if (entryKindOf(trace, reason.first) == EntryKind::Clone)
      return Sentence() << passName(trace, reason.step) << " clones "
                        << name(Snapshot(trace, reason.step).operand(reason.first, 0))
                        << ", since whoever gets it must own it and this function may not.";
    return Sentence() << passName(trace, reason.step)
                      << " made it to work out at run time which buffers to free.";
  case Cause::Scratch:
    return Sentence() << passName(trace, reason.step)
                      << " made it as scratch space on the stack, to lower " << name(reason.origin)
                      << ".";
  case Cause::FromInput:
    return Sentence() << "It is the input's " << name(reason.origin) << ", made anew by a rewrite.";
  default:
    if (isFromLog(trace))
      return Sentence() << "It is first seen at " << Namer::step(reason.step)
                        << ", and a log holds no reasons.";
    return Sentence() << passName(trace, reason.step) << " made it at " << Namer::step(reason.step)
                      << (exists(reason.origin)
                              ? Sentence() << ", as it rewrote " << name(reason.origin)
                              : Sentence())
                      << "; the reason is unknown.";
  }
}

std::string_view phraseFor(analysis::Cause cause) {
  constexpr std::array kPhrases{"a later read",   "not writable", "a parallel region",
                                "no analysis",    "a new tensor", "what the op means",
                                "another layout", "a call",       "ownership",
                                "in the input",   "an override",  "scratch space",
                                "cause unknown"};
  static_assert(kPhrases.size() == static_cast<size_t>(analysis::Cause::Unknown) + 1);
  return kPhrases.at(static_cast<size_t>(cause));
}

} // namespace irscope::explain
