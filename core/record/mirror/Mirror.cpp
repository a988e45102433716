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
  ops_.list(node);
  needRead(node);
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

size_t Mirror::reconcile(Operation *op) {
  // Whatever is in a list of the mirror and not at its place in the live one is missing, unless
  // it turns up elsewhere. Such a node's address may have been freed, and is never followed.
  const auto compare = [](auto &nodes, auto *first, auto &liveList) {
    auto *expected = first;
    bool same = true;
    for (auto &live : liveList) {
      while (expected && !expected->live)
        expected = expected->next;
      same = same && expected && expected->live == &live;
      expected = expected ? expected->next : nullptr;
    }
    if (same && !expected)
      return;
    for (auto *node = first; node; node = node->next)
      if (!node->needsPlace) {
        node->missing = true;
        nodes.list(*node);
      }
    for (auto &live : liveList) {
      auto &node = nodes.obtain(&live);
      node.needsPlace = true;
      node.missing = false;
      nodes.list(node);
    }
  };

  size_t count = 1;
  modified(op);
  const OpNode &node = *ops_.find(op);
  for (Region &region : op->getRegions()) {
    const unsigned index = region.getRegionNumber();
    compare(blocks_, index < node.regions.size() ? node.regions[index] : nullptr, region);
    for (Block &block : region) {
      for (Operation &inner : block)
        if (OpNode *known = ops_.find(&inner);
            known && exists(known->id) &&
            (known->name != inner.getName().getAsOpaquePointer() ||
             known->resultCount != inner.getNumResults() ||
             known->regions.size() != inner.getNumRegions()))
          ops_.release(*known);
      BlockNode &blockNode = blocks_.obtain(&block);
      needRead(blockNode);
      compare(ops_, blockNode.first, block);
      for (Operation &inner : block)
        count += reconcile(&inner);
    }
  }
  return count;
}

bool Mirror::flush(const OpNode *cause) {
  changed_ = false;
  changedFunction_ = OpId::None;
  cause_ = cause;
  const size_t firstReplacement = tables_.rows.replacements.size();
  for (const auto &[id, op] : std::exchange(provisional_, {}))
    if (idOf(op) == id)
      modified(op);

  placeAll();
  readAll();
  // A value that died while the mirror still has users of it: they were rewired unannounced.
  if (llvm::any_of(destroyedValues_, [this](ValueId id) { return values_[raw(id)].uses > 0; })) {
    const OpNode *scope = cause;
    while (scope && (!scope->isFunction || scope->erased))
      scope = scope->parent();
    reconcile(scope ? scope->live : root_);
    placeAll();
    readAll();
  }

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
