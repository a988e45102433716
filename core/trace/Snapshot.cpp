#include "trace/Snapshot.h"

#include <utility>

namespace irscope {
namespace {

Weave::Slot stayOf(const Weave &weave, uint32_t item, StepIndex step) {
  return weave[weave.nearest(item, step)];
}

} // namespace

bool Snapshot::contains(OpId op) const {
  return exists(op) && trace_->bornAt(op) <= step_ && step_ < trace_->erasedAt(op);
}

bool Snapshot::contains(ValueId value) const {
  const ValueRow &row = trace_->value(value);
  if (exists(row.op))
    return contains(row.op);
  const BlockId home = blockOf(value);
  const auto present = arguments(home);
  return stayOf(trace_->blockWeave_, raw(home), step_).covers(step_) &&
         std::ranges::find(present, value, &ArgumentRow::value) != present.end();
}

ValueId Snapshot::operand(OpId op, OperandRole role) const {
  const Rows<OperandRoleRow> roles = facts<OperandRoleRow>(op);
  const auto *found = std::ranges::find(roles, role, &OperandRoleRow::role);
  return found == roles.end() ? ValueId::None : operand(op, found->operand);
}

ValueId Snapshot::targetOf(OpId op, const FlowRow &flow) const {
  switch (flow.kind) {
  case FlowKind::SameAsResult:
  case FlowKind::ViewAsResult:
  case FlowKind::ToResult:
    return trace_->result(op, flow.target);
  case FlowKind::ToArgument:
    return argument(entry(op, flow.region), flow.target);
  case FlowKind::ToParentResult:
    return trace_->result(parent(op), flow.target);
  case FlowKind::ToParentArgument:
    return argument(entry(parent(op), flow.region), flow.target);
  case FlowKind::ToSuccessor:
    return argument(version(op).successor(flow.region), flow.target);
  }
  return ValueId::None;
}

BlockId Snapshot::block(OpId op) const {
  return BlockId{stayOf(trace_->opWeave_, raw(op), step_).list};
}

OpId Snapshot::owner(BlockId block) const {
  return trace_->regionOwners_[stayOf(trace_->blockWeave_, raw(block), step_).list];
}

std::vector<OpId> Snapshot::ancestors(OpId op) const {
  std::vector<OpId> chain;
  // A damaged session may put an op inside itself. Such a chain meets its own middle again.
  for (op = parent(op); exists(op) && chain.size() < kMaxDepth; op = parent(op)) {
    if (!chain.empty() && op == chain[chain.size() / 2])
      break;
    chain.push_back(op);
  }
  return chain;
}

bool Snapshot::encloses(OpId outer, OpId inner) const {
  const std::vector<OpId> chain = ancestors(inner);
  return std::ranges::find(chain, outer) != chain.end();
}

OpId Snapshot::function(OpId op) const {
  for (unsigned depth = 0; exists(op) && depth < kMaxDepth; op = parent(op), ++depth)
    if (is(op, FormFlag::Function))
      return op;
  return OpId::None;
}

OpId Snapshot::callee(OpId call) const {
  const StringId name = form(call).symbol;
  const BlockId home = block(function(call));
  for (const OpId op : trace_->opsWithSymbol(name))
    if (contains(op) && block(op) == home && form(op).symbol == name && is(op, FormFlag::Function))
      return op;
  return OpId::None;
}

bool Snapshot::precedes(OpId first, OpId second) const {
  const auto position = [this](OpId op) {
    std::vector<OpId> chain = ancestors(op);
    chain.insert(chain.begin(), op);
    std::ranges::reverse(chain);
    std::vector<uint64_t> path;
    for (const OpId at : chain) {
      const Weave::Slot blockStay = stayOf(trace_->blockWeave_, raw(block(at)), step_);
      path.insert(path.end(), {blockStay.list, blockStay.order,
                               stayOf(trace_->opWeave_, raw(at), step_).order});
    }
    return path;
  };
  return position(first) < position(second);
}

std::vector<OpId> Snapshot::ops(BlockId block, size_t most) const {
  return trace_->opWeave_.items<OpId>(raw(block), step_, most);
}

OpId Snapshot::lastOp(BlockId block) const {
  const Weave &weave = trace_->opWeave_;
  return OpId{
      weave[weave.present(weave.last(raw(block)), &Weave::Slot::previous, step_, step_)].item};
}

std::vector<BlockId> Snapshot::blocks(OpId op, uint32_t region) const {
  return trace_->blockWeave_.items<BlockId>(trace_->regionList(op, region), step_);
}

std::vector<BlockId> Snapshot::blocks(OpId op) const {
  std::vector<BlockId> all;
  for (uint32_t region = 0; region < trace_->op(op).regionCount; ++region)
    std::ranges::copy(blocks(op, region), std::back_inserter(all));
  return all;
}

BlockId Snapshot::entry(OpId op, uint32_t region) const {
  const Weave &weave = trace_->blockWeave_;
  const Weave::SlotId first = weave.first(trace_->regionList(op, region));
  return BlockId{weave[weave.present(first, &Weave::Slot::next, step_, step_)].item};
}

ValueId Snapshot::argument(BlockId block, uint32_t index) const {
  const auto present = arguments(block);
  return index < present.size() ? present[index].value : ValueId::None;
}

OpId Snapshot::definer(ValueId value) const {
  const ValueRow &row = trace_->value(value);
  return exists(row.op) ? row.op : owner(blockOf(value));
}

TypeId Snapshot::typeId(ValueId value) const {
  const ValueRow &row = trace_->value(value);
  if (exists(row.op)) {
    const uint32_t index = trace_->resultNumber(value);
    const Rows<ResultRow> results = facts<ResultRow>(row.op);
    return index < results.size() ? results[index].type : TypeId::None;
  }
  for (const StepIndex step : {step_, StepIndex{0}, kNever})
    for (const ArgumentRow &argument : trace_->arguments(trace_->blockOf(value, step), step))
      if (argument.value == value)
        return argument.type;
  return TypeId::None;
}

bool Snapshot::takesShaped(OpId op) const {
  return std::ranges::any_of(
      version(op).operands, [this](ReferenceRow operand) { return isShaped(ValueId{operand.id}); });
}

std::vector<ValueId> Snapshot::definedBy(OpId op) const {
  std::vector<ValueId> values;
  values.reserve(trace_->op(op).resultCount);
  for (uint32_t index = 0; index < trace_->op(op).resultCount; ++index)
    values.push_back(trace_->result(op, index));
  for (const BlockId inner : blocks(op))
    for (const ArgumentRow &row : arguments(inner))
      values.push_back(row.value);
  return values;
}

void Snapshot::walk(OpId root, const std::function<bool(OpId)> &visit) const {
  bool hasBegun = false;
  if (exists(root) && trace_->hasInput())
    walk(
        root, [&](OpId op) { return (op != root || !std::exchange(hasBegun, true)) && visit(op); },
        0);
}

void Snapshot::walk(OpId op, const std::function<bool(OpId)> &visit, unsigned depth) const {
  if (!visit(op) || depth >= kMaxDepth)
    return;
  for (const BlockId inner : blocks(op))
    for (const OpId child : ops(inner))
      walk(child, visit, depth + 1);
}

std::vector<OpId> Snapshot::functions() const {
  std::vector<OpId> found;
  walk(OpId::Root, [&](OpId op) {
    if (!is(op, FormFlag::Function))
      return true;
    found.push_back(op);
    return false;
  });
  return found;
}

} // namespace irscope
