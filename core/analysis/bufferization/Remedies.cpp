#include "analysis/bufferization/Remedies.h"

#include "analysis/bufferization/Aliases.h"
#include "analysis/bufferization/Decisions.h"
#include "analysis/provenance/Lineage.h"

#include "analysis/bufferization/UnfusedProducers.h"
#include "analysis/findings/Leaks.h"
#include "analysis/passes/Schedules.h"
#include "trace/Changes.h"
#include <set>

namespace irscope::analysis {
namespace {

using Member = Group::Member;

/// A longer way from a read back to the write is not worth moving.
constexpr size_t kMostMovedOps = 64;

/// MLIR prints a tensor whose elements are all equal as that one element.
bool isSplat(const Snapshot &ir, OpId constant) {
  constexpr std::string_view kDense = "dense<";
  return std::ranges::any_of(ir.facts<TokenRow>(constant), [&](const TokenRow &token) {
    if (token.kind != TokenKind::Attribute)
      return false;
    const std::string_view text = ir.trace().text(StringId{token.number});
    return text.starts_with(kDense) && text.find_first_of("[\">", kDense.size()) > kDense.size();
  });
}

bool isEmptyTensor(const Snapshot &ir, ValueId value) {
  const Trace &trace = ir.trace();
  OpId definer = trace.value(value).op;
  // The new buffer of an op that is out of place stands for the tensor that the op was given.
  for (const CopyRow &copy : trace.rowsAt<CopyRow>(trace.bornAt(definer)))
    if (copy.op == definer)
      definer = trace.value(copy.original).op;
  return ir.is(definer, FormFlag::AllocatesTensor) && !ir.takesShaped(definer);
}

/// Whether `op` takes no tensor but its destination, and nothing in it does.
bool isMadeFromScalars(const Snapshot &ir, OpId op) {
  std::vector<ValueId> tensors;
  bool hasEffects = false;
  ir.walk(op, [&](OpId inner) {
    hasEffects |= !ir.is(inner, FormFlag::DeclaresEffects);
    for (const ReferenceRow &operand : ir.version(inner).operands)
      if (ir.isShaped(ValueId{operand.id}))
        tensors.push_back(ValueId{operand.id});
    return true;
  });
  return !hasEffects && tensors.size() == 1 && isEmptyTensor(ir, tensors.front());
}

/// The first of the ops that compute `value` in one buffer, if it starts from an empty tensor.
OpId firstWriterOf(const Trace &trace, ValueId value) {
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    const std::vector<MergeRow> merges = trace.mergesInto(value);
    if (merges.empty())
      break;
    const OpId op = merges.front().op;
    const Snapshot ir(trace, merges.front().step);
    const ValueId destination = ir.operand(op, merges.front().operand);
    if (ir.typeId(destination) != ir.typeId(value) || ir.users(value).size() > 1)
      break;
    if (isEmptyTensor(ir, destination))
      return op;
    value = destination;
  }
  return OpId::None;
}

/// Whether `read`, with the ops between that it depends on, can go above `write`.
bool canGoAbove(const Snapshot &ir, OpId read, OpId write) {
  const BlockId block = ir.block(write);
  if (ir.block(read) != block || !ir.precedes(write, read) || ir.is(read, FormFlag::Terminator))
    return false;
  std::vector<OpId> moved{read};
  bool isFree = true;
  for (size_t index = 0; index < moved.size() && isFree; ++index)
    ir.walk(moved[index], [&](OpId op) {
      isFree &= op != write && ir.is(op, FormFlag::DeclaresEffects) &&
                ir.facts<EffectRow>(op).empty() && moved.size() <= kMostMovedOps;
      for (const ReferenceRow &operand : ir.version(op).operands)
        if (const OpId definer = ir.trace().value(ValueId{operand.id}).op;
            exists(definer) && ir.block(definer) == block && !ir.precedes(definer, write) &&
            std::ranges::count(moved, definer) == 0)
          moved.push_back(definer);
      return isFree;
    });
  return isFree;
}

/// Every later use of what is read has to move, and none may hand the buffer on.
Remedy readFirst(const Trace &trace, const DecisionRow &decision) {
  using enum RemedyKind;
  const Snapshot ir(trace, decision.step);
  for (const ValueId value : {decision.readValue, decision.value})
    for (const OpId user : ir.users(value))
      if (user != decision.op && user != decision.write && !ir.precedes(user, decision.write) &&
          (!canGoAbove(ir, user, decision.write) || handsOnBuffer(trace, user, value)))
        return {};
  return canGoAbove(ir, decision.read, decision.write) ? Remedy{ReadFirst, nullptr, decision.read}
                                                       : Remedy{};
}

Remedy useLoopArgument(const Snapshot &ir, OpId op, ValueId outer) {
  using enum RemedyKind;
  for (const OpId loop : ir.ancestors(op)) {
    for (const FlowRow &flow : ir.facts<FlowRow>(loop))
      if (flow.kind == FlowKind::ToArgument && ir.operand(loop, flow.operand) == outer)
        return {UseLoopArgument, nullptr, loop, ir.targetOf(loop, flow)};
    // A loop's shared outputs are its last operands, and the last arguments of its body.
    const Version version = ir.version(loop);
    const Rows<ArgumentRow> arguments = ir.arguments(ir.entry(loop, 0));
    const auto shared = std::min<size_t>(
        {ir.trace().op(loop).resultCount, version.operands.size(), arguments.size()});
    for (size_t back = 1; back <= shared && ir.is(loop, FormFlag::Parallel); ++back)
      if (version.operand(version.operands.size() - back) == outer)
        return {UseLoopArgument, nullptr, loop, arguments[arguments.size() - back].value};
  }
  return {};
}

bool isBetweenEqualViews(const Trace &trace, OpId copy) {
  const Snapshot ir(trace, trace.stepCount());
  const auto [source, target] = transferOf(ir, copy);
  const OpId first = trace.value(source).op;
  const OpId second = trace.value(target).op;
  return ir.contains(copy) && exists(first) && exists(second) && first != second &&
         ir.block(first) == ir.block(second) && ir.version(first).form == ir.version(second).form &&
         std::ranges::any_of(ir.facts<FlowRow>(first), &FlowRow::isView) &&
         std::ranges::equal(ir.version(first).operands, ir.version(second).operands, {},
                            &ReferenceRow::id, &ReferenceRow::id);
}

Remedy forSemantics(const Trace &trace, const Entry &entry) {
  using enum RemedyKind;
  if (isBetweenEqualViews(trace, entry.op))
    return {MergeViews};
  const OpId origin = entry.reason.origin;
  // An op may copy several of its operands, each with an op of its own, in order.
  const Snapshot ir(trace, trace.bornAt(origin));
  const size_t earlier =
      std::ranges::count_if(trace.opsBornAt(trace.bornAt(entry.reason.first)), [&](OpId op) {
        return op < entry.reason.first && entryKindOf(trace, op) == EntryKind::Copy;
      });
  const ValueId source = ir.operand(origin, earlier);
  const OpId writer = firstWriterOf(trace, source);
  return exists(writer) && ir.block(writer) == ir.block(origin)
             ? Remedy{ComputeInPlace, nullptr, writer, source}
             : Remedy{};
}

Remedy forSignature(const Trace &trace, const Entry &entry) {
  using enum RemedyKind;
  const Snapshot ir(trace, trace.bornAt(entry.reason.first));
  const auto [source, target] = transferOf(ir, entry.reason.first);
  if (passName(trace, entry.reason.step) == kOutParamsPass &&
      ir.is(ir.definer(source), FormFlag::Allocates) && bytesOf(ir, source).exact())
    return {AllocateInCaller};
  const bool losesLayout = exists(ir.type(source).layout) && !exists(ir.type(target).layout) &&
                           ir.type(source).memorySpace == ir.type(target).memorySpace;
  return exists(entry.reason.origin) && losesLayout ? Remedy{AcceptAnyLayout} : Remedy{};
}

Remedy forCopy(const Trace &trace, const Member &member) {
  using enum RemedyKind;
  const auto &[entry, root] = member;
  const Snapshot ir(trace, entry.reason.step);
  const DecisionRow *decision = decisionBehind(trace, entry.reason);
  const auto given = [](bool holds, Remedy remedy) { return holds ? remedy : Remedy{}; };
  if (const std::optional<UnfusedProducer> unfused = unfusedProducerBehind(trace, entry.reason))
    return {FuseProducer, nullptr, unfused->producer};
  switch (root.kind) {
  case RootKind::Constant:
    return given(isSplat(ir, root.op), {FillNewTensor});
  case RootKind::ReadOnlyArgument:
    return {AllowWriting};
  case RootKind::ReadOnlyTensor:
    // A constant's buffer is in read-only memory.
    return given(ir.is(root.op, FormFlag::Materializes) &&
                     !ir.is(ir.definer(ir.operand(root.op, 0)), FormFlag::GetsGlobal),
                 {AllowWriting});
  case RootKind::Boundaries:
    return {BufferizeFunctions};
  case RootKind::SharedDestination:
  case RootKind::NextIteration:
    return given(exists(trace.value(root.value).op) && isMadeFromScalars(ir, root.op),
                 {RemakeDestination, nullptr, root.op});
  case RootKind::OuterTensor:
  case RootKind::SharedByThreads:
    // The loop of a schedule is not in the input, to be edited there.
    return given(!transformBehind(trace, decision->op),
                 useLoopArgument({trace, decision->step}, decision->op, root.value));
  case RootKind::LaterRead:
    return readFirst(trace, *decision);
  case RootKind::NoAnalysis:
    return {RunAnalysis};
  case RootKind::Insertion:
  case RootKind::NoDestination:
    return forSemantics(trace, entry);
  case RootKind::ArgumentLayout:
    return given(Snapshot(trace, 0).type(follow({trace, 0}, root.value)).kind == TypeKind::Tensor,
                 {RequireContiguous});
  case RootKind::Signature:
    return forSignature(trace, entry);
  default:
    return {};
  }
}

/// Whether nothing frees the group's buffers, though there are more than could be returned.
bool needsDeallocation(const Trace &trace, const Group &group) {
  if (hasDeallocationPass(trace))
    return false;
  const Snapshot last(trace, trace.stepCount());
  std::set<OpId> functions;
  size_t returned = 0;
  size_t onHeap = 0;
  for (const auto &[entry, root] : group.members) {
    onHeap += entry.kind == EntryKind::Alloc && last.contains(entry.op) ? 1 : 0;
    if (functions.insert(entry.function).second)
      for (const OpId each : returnsOf(last, entry.function))
        returned += last.version(each).operands.size();
  }
  return onHeap > returned + 1;
}

} // namespace

Remedy remedyFor(const Trace &trace, const Group &group) {
  using enum RemedyKind;
  if ((group.kind == RootKind::SharedByThreads || group.kind == RootKind::OuterTensor) &&
      group.copies == 0) {
    Remedy remedy = forCopy(trace, group.members.front());
    remedy.member = &group.members.front();
    return remedy;
  }
  if (group.kind == RootKind::NewTensor && needsDeallocation(trace, group))
    return {Deallocate, &group.members.front()};
  Remedy chosen;
  for (const Member &member : group.members) {
    if (!member.entry.copies())
      break;
    const Remedy remedy = forCopy(trace, member);
    if (chosen.kind == None) {
      chosen = remedy;
      chosen.member = &member;
    }
    chosen.copies += remedy.kind != None && remedy.kind == chosen.kind ? 1 : 0;
  }
  return chosen;
}

} // namespace irscope::analysis
