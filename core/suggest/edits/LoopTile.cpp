// A loop carries a tensor, but takes its tiles from the value that the tensor had before the loop.

#include "analysis/bufferization/Decisions.h"
#include "suggest/edits/Edits.h"

namespace irscope::suggest {
namespace {

/// What the loops around `op` have made of `outer`, down to the innermost that carries it.
ValueId carriedTo(const Snapshot &ir, OpId op, ValueId outer) {
  for (const OpId loop : ir.ancestors(op) | std::views::reverse)
    if (const ValueId argument = carriedAs(ir, loop, outer); exists(argument))
      outer = argument;
  return outer;
}

/// Whether the tile is the one that this iteration writes. A neighbour's may have changed by now.
bool isOwnTile(const Source &source, OpId slice, ValueId carried) {
  const Snapshot &ir = source.ir();
  const ValueId tile = ir.trace().result(slice, 0);
  return std::ranges::any_of(ir.users(tile), [&](OpId op) { return updates(ir, op, tile); }) ||
         std::ranges::any_of(ir.users(carried), [&](OpId op) {
           return insertsSlice(ir, op) && bracketsOf(source, op) == bracketsOf(source, slice);
         });
}

} // namespace

void sliceLoopArguments(const Evidence &evidence) {
  const auto &[source, ir, paid, patch] = evidence;
  std::set<OpId> suspects;
  std::set<ValueId> contended;
  for (const analysis::Entry &entry : paid)
    if (const DecisionRow *decision = analysis::decisionAt(ir.trace(), entry.reason.step))
      contended.insert({decision->value, decision->definition, decision->readValue});
  for (const ValueId value : contended)
    if (exists(value)) {
      suspects.insert(source.inputOp(producerOf(ir, value)));
      for (const OpId user : ir.users(value))
        suspects.insert(user);
    }
  for (const OpId op : suspects) {
    if (!source.has(op) || !isNamed(ir, op, "tensor.extract_slice"))
      continue;
    const ValueId carried = carriedTo(ir, op, ir.operand(op, 0));
    if (carried != ir.operand(op, 0) && isOwnTile(source, op, carried)) {
      patch.replaceUse(op, 0, source.nameOf(carried));
      patch.commit(ir.trace().result(op, 0));
    }
  }
}

} // namespace irscope::suggest
