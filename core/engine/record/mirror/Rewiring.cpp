// The part of Mirror that follows an op with very many operands. They are often replaced one in
// each step, and a whole version each time would cost the square of their number.

#include "record/mirror/Mirror.h"

namespace irscope::record {

using namespace mlir;

void Mirror::rememberOperands(OpNode &node) {
  if (node.form.hidesBody || node.form.provisional)
    return;
  node.wide = std::make_unique<WideOperands>();
  node.wide->rest = forms_.keyBesidesOperands(node.live);
  for (const auto [operand, id] : llvm::zip(node.live->getOperands(), node.references)) {
    node.wide->values.push_back(operand);
    node.wide->types.push_back(operand.getType());
    ++node.wide->uses[id];
  }
}

void Mirror::expectRewiring(Value value) {
  for (OpOperand &use : value.getUses())
    if (use.getOwner()->getNumOperands() >= kWideOp)
      if (const OpNode *user = ops_.find(use.getOwner());
          user && user->wide && use.getOperandNumber() < user->wide->values.size()) {
        user->wide->suspects.push_back(use.getOperandNumber());
        --user->wide->unexplained;
      }
}

bool Mirror::readRewiring(OpNode &node) {
  WideOperands &known = *node.wide;
  if (forms_.keyBesidesOperands(node.live) != known.rest ||
      !llvm::equal(readSuccessors(node.live),
                   ArrayRef(node.references).drop_front(node.operandCount)))
    return false;

  struct Replacement {
    ValueId to{};
    uint32_t count = 0;
  };
  llvm::SmallDenseMap<uint32_t, Replacement> replacements;
  SmallVector<RewiringRow> rows;
  const MutableArrayRef<OpOperand> operands = node.live->getOpOperands();
  SmallVector<uint32_t> suspects = std::exchange(known.suspects, {});
  if (std::exchange(known.unexplained, 0) != 0 || suspects.empty())
    for (uint32_t index = 0; index < operands.size(); ++index)
      if (operands[index].get() != known.values[index])
        suspects.push_back(index);
  for (const uint32_t index : suspects) {
    const Value value = operands[index].get();
    if (value && value == known.values[index])
      continue;
    const ValueId id = idOfOperand(value);
    if (!exists(id) || value.getType() != known.types[index])
      return false;
    known.values[index] = value;
    if (raw(id) == node.references[index])
      continue;
    // The form holds while the operands that were one value still are.
    const auto entry = replacements.try_emplace(node.references[index], Replacement{id}).first;
    if (entry->second.to != id)
      return false;
    ++entry->second.count;
    rows.push_back({tables_.step, node.id, index, id});
  }
  if (rows.empty())
    return true;
  if (node.versionStep == tables_.step || llvm::any_of(replacements, [&](const auto &each) {
        return known.uses.lookup(each.first) != each.second.count;
      }))
    return false;

  for (const RewiringRow &row : rows) {
    const uint32_t former = std::exchange(node.references[row.operand], raw(row.value));
    --known.uses[former];
    ++known.uses[raw(row.value)];
    --values_[former].uses;
    ++values_[raw(row.value)].uses;
    if (values_[former].retired)
      addReplacement(ValueId{former}, row.value);
    tables_.rows.rewirings.push_back(row);
  }
  if (node.form.isLoop)
    addTripCount(node);
  noteChangeIn(node);
  return true;
}

} // namespace irscope::record
