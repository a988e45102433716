#include "record/mirror/Mirror.h"

namespace irscope::record {

using namespace mlir;

void Mirror::capture(Operation *root, const Source &source) {
  root_ = root;
  source_ = &source;
  tables_.findLayouts(root);
  OpNode &node = ops_.obtain(root);
  node.needsPlace = false;
  create(node);
  flush(nullptr);
  source_ = nullptr;
  newValues_.shrink_to_fit();
}

void Mirror::modified(Operation *op) {
  OpNode &node = ops_.obtain(op);
  if (node.wide)
    ++node.wide->unexplained;
  ops_.list(node);
  needRead(node);
}

void Mirror::modified(Block *block) {
  BlockNode *node = blocks_.find(block);
  if (!node || !exists(node->id))
    return;
  blocks_.list(*node);
  needRead(*node);
  for (Operation *branch : block->getUsers())
    modified(branch);
}

void Mirror::linked(Operation *op) {
  OpNode &node = ops_.obtain(op);
  node.needsPlace = true;
  ops_.list(node);
  needRead(node);
}

void Mirror::linked(Block *block) {
  BlockNode &node = blocks_.obtain(block);
  node.needsPlace = true;
  blocks_.list(node);
}

void Mirror::unlinked(Operation *op) {
  if (ops_.find(op))
    linked(op);
}

void Mirror::unlinked(Block *block) {
  if (blocks_.find(block))
    linked(block);
}

void Mirror::destroyed(Operation *op) {
  if (OpNode *node = ops_.find(op))
    ops_.release(*node);
  if (auto *const found = replacements_.find(op); found != replacements_.end())
    found->second.clear();
  llvm::erase_if(memcpys_, [op](const PendingMemcpy &each) { return each.op == op; });
}

void Mirror::destroyed(Block *block) {
  if (BlockNode *node = blocks_.find(block))
    blocks_.release(*node);
  for (std::array<Block *, 2> &parts : splits_)
    std::ranges::replace(parts, block, nullptr);
  rejoined_.remove(block);
}

void Mirror::cloned(Operation *original, Operation *clone) {
  if (const OpNode *known = ops_.find(original))
    ops_.obtain(clone).original = exists(known->id) ? known->id : known->original;
}

void Mirror::madeAsMemcpy(Operation *op, Value source, Value target) {
  memcpys_.push_back({op, source, target});
}

void Mirror::replaced(Value from, Value to) {
  if (!to || from == to)
    return;
  expectRewiring(from);
  SmallVector<ValueId, 2> sources{idOf(from)};
  if (auto *const found = replacements_.find(from.getDefiningOp()); found != replacements_.end())
    for (PendingReplacement &earlier : found->second)
      if (earlier.to == from)
        sources.push_back(std::exchange(earlier.from, ValueId::None));
  for (const ValueId source : sources)
    if (exists(source))
      replacements_[to.getDefiningOp()].push_back(
          {source, to, to.getDefiningOp() ? nullptr : to.getParentBlock()});
}

bool Mirror::flush(const OpNode *cause) {
  changed_ = false;
  changedFunction_ = OpId::None;
  cause_ = cause;
  const size_t firstReplacement = tables_.rows.replacements.size();
  retryProvisional();
  resolveSplits();
  placeAll();
  readAll();
  findRewiredUsers();

  for (const auto &[op, source, target] : std::exchange(memcpys_, {}))
    if (const OpNode *made = node(op); made && !made->form.copies)
      addMemcpy(*made, source, target);

  if (tables_.step == 0)
    names_.nameInput(newValues_, *source_);
  else
    names_.nameNew(newValues_, ArrayRef(tables_.rows.replacements).drop_front(firstReplacement),
                   [this](Value value) { return idOf(value); });
  newValues_.clear();
  destroyedValues_.clear();
  ops_.sweep();
  blocks_.sweep();
  return changed_;
}

const OpNode *Mirror::node(Operation *op) const {
  const OpNode *found = ops_.find(op);
  return found && exists(found->id) ? found : nullptr;
}

OpId Mirror::idOf(Operation *op) const {
  const OpNode *found = ops_.find(op);
  return found ? found->id : OpId::None;
}

ValueId Mirror::idOf(Value value) const {
  if (!value)
    return ValueId::None;
  if (const auto result = dyn_cast<OpResult>(value)) {
    if (const OpNode *owner = node(result.getOwner()))
      return ValueId{raw(owner->firstResult) + result.getResultNumber()};
  } else if (const BlockNode *block = blocks_.find(value.getParentBlock())) {
    const unsigned index = cast<BlockArgument>(value).getArgNumber();
    if (index < block->arguments.size() && block->arguments[index].value == value)
      return block->arguments[index].id;
    for (const BlockNode::Argument &argument : block->arguments)
      if (argument.value == value)
        return argument.id;
    return ValueId::None;
  }
  return detached_.lookup(value);
}

Position Mirror::positionOf(Location location) const {
  const Position known = positions_.lookup(location);
  return known.line ? known : statedPosition(location);
}

OpId Mirror::functionOf(const OpNode *node) {
  while (node && !node->isFunction)
    node = node->parent();
  return node ? node->id : OpId::None;
}

} // namespace irscope::record
