// The part of Mirror that finds out where ops and blocks are.

#include "record/mirror/Mirror.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::record {

using namespace mlir;

void Mirror::placeAll() {
  // NOLINTBEGIN(modernize-loop-convert): the lists grow meanwhile.
  for (size_t index = 0; index < ops_.listed().size(); ++index) {
    OpNode &node = *ops_.listed()[index];
    if (!node.live || !node.needsPlace)
      continue;
    if (isAttached(node.live))
      place(node);
    else
      node.missing = true;
  }
  for (size_t index = 0; index < blocks_.listed().size(); ++index) {
    BlockNode &node = *blocks_.listed()[index];
    if (!node.live || !node.needsPlace)
      continue;
    if (isAttached(node.live->getParentOp()))
      place(node.live);
    else
      node.missing = true;
  }
  // Only now is it known what has left the ops and blocks that are gone.
  for (size_t index = 0; index < blocks_.listed().size(); ++index)
    if (blocks_.listed()[index]->isGone())
      erase(*blocks_.listed()[index]);
  for (size_t index = 0; index < ops_.listed().size(); ++index)
    if (ops_.listed()[index]->isGone())
      erase(*ops_.listed()[index]);
  // NOLINTEND(modernize-loop-convert)
}

bool Mirror::isAttached(Operation *op) const {
  while (op && op != root_)
    op = op->getParentOp();
  return op == root_;
}

void Mirror::place(OpNode &node) {
  BlockNode &block = place(node.live->getBlock());
  Operation *start = node.live;
  while (start->getPrevNode() && ops_.obtain(start->getPrevNode()).needsPlace)
    start = start->getPrevNode();
  for (Operation *op = start; node.needsPlace; op = op->getNextNode())
    put(ops_.obtain(op), block);
}

BlockNode &Mirror::place(Block *block) {
  BlockNode &node = blocks_.obtain(block);
  if (!node.needsPlace)
    return node;
  OpNode &owner = ops_.obtain(block->getParentOp());
  if (owner.needsPlace)
    place(owner);
  Block *start = block;
  while (start->getPrevNode() && blocks_.obtain(start->getPrevNode()).needsPlace)
    start = start->getPrevNode();
  for (Block *at = start; node.needsPlace; at = at->getNextNode())
    put(blocks_.obtain(at), owner);
  return node;
}

void Mirror::put(OpNode &node, BlockNode &block) {
  Operation *previous = node.live->getPrevNode();
  OpNode *after = previous ? ops_.find(previous) : nullptr;
  OpNode *formerParent = node.block && !node.block->previous ? node.parent() : nullptr;
  if (!node.link(&block.first, after))
    return;
  if (formerParent)
    needRead(*formerParent);
  node.block = &block;
  const bool isNew = !exists(node.id);
  tables_.rows.places.push_back({tables_.step, isNew ? OpId{opCount_ + 1} : node.id, block.id,
                                 after ? after->id : OpId::None});
  if (isNew)
    create(node);
  noteChangeIn(node);
}

void Mirror::put(BlockNode &node, OpNode &owner) {
  BlockNode *after = node.live->getPrevNode() ? blocks_.find(node.live->getPrevNode()) : nullptr;
  const unsigned region = node.live->getParent()->getRegionNumber();
  if (!node.link(&owner.regions[region], after))
    return;
  if (node.owner)
    needRead(*node.owner);
  node.owner = &owner;
  needRead(owner);
  noteChangeIn(owner);
  const bool isNew = !exists(node.id);
  if (isNew) {
    read(node);
    // A block that takes another's place gets its predecessors unannounced.
    for (Operation *branch : node.live->getUsers())
      modified(branch);
  }
  tables_.rows.blockPlaces.push_back(
      {tables_.step, node.id, owner.id, region, after ? after->id : BlockId::None});
  if (isNew)
    for (Operation &op : *node.live)
      put(ops_.obtain(&op), node);
  else if (!node.live->empty())
    modified(&node.live->back());
}

void Mirror::create(OpNode &node) {
  Operation *op = node.live;
  node.id = OpId{++opCount_};
  node.name = op->getName().getAsOpaquePointer();
  node.isFunction = op->getNumRegions() > 0 && isa<FunctionOpInterface>(op);
  node.firstResult = ValueId{static_cast<uint32_t>(values_.size())};
  node.resultCount = op->getNumResults();
  node.regions.resize(op->getNumRegions());
  OpRow row{tables_.step, node.firstResult, node.resultCount, op->getNumRegions()};
  row.original = node.original;
  locate(node, row);
  tables_.rows.ops.push_back(row);
  for (const Value result : op->getResults())
    addValue(result, node, {.op = node.id});
  needRead(node);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      put(blocks_.obtain(&block), node);
}

void Mirror::locate(OpNode &node, OpRow &row) {
  const Location location = node.live->getLoc();
  Position position = positions_.lookup(location);
  if (source_) {
    const Position stated = locations_.positionOf(location);
    position = source_->positions.empty() ? stated : source_->positions.lookup(node.live);
    // The implicit body of an op is at the op.
    if (!position.line && node.parent())
      position = {node.parent()->line, node.parent()->column};
    Position &known = positions_.try_emplace(location, position).first->second;
    if (known.line != position.line || known.column != position.column)
      known = {};
    if (!isa<UnknownLoc>(location) &&
        (source_->isPrinted || !isa<FileLineColLoc>(location) || stated.line != position.line))
      row.location = locations_.textOf(location);
  } else if (!position.line && cause_) {
    position = {cause_->line, cause_->column};
  }
  row.line = node.line = position.line;
  row.column = node.column = position.column;
}

void Mirror::noteChangeIn(OpNode &node) {
  changed_ = true;
  if (!exists(changedFunction_))
    changedFunction_ = functionOf(&node);
  // How an op is printed depends on the terminators of its entry blocks, and on its whole body if
  // that is implied.
  OpNode *parent = node.parent();
  if (parent &&
      (parent->form.hidesBody || (!node.block->previous && (!node.next || !node.next->next))))
    needRead(*parent);
}

void Mirror::erase(OpNode &node) {
  if (node.erased || !exists(node.id))
    return;
  noteChangeIn(node);
  node.erased = true;
  tables_.rows.places.push_back({tables_.step, node.id});
  for (uint32_t index = 0; index < node.operandCount; ++index)
    --values_[node.references[index]].uses;
  for (uint32_t index = 0; index < node.resultCount; ++index)
    retire(ValueId{raw(node.firstResult) + index},
           node.live && node.needsPlace ? node.live->getResult(index) : Value());
  for (BlockNode *&first : node.regions)
    while (first)
      erase(*first);
  // A terminator means more once it is the last op.
  if (!node.next && node.previous)
    needRead(*node.previous);
  node.unlink();
  ops_.release(node);
}

void Mirror::erase(BlockNode &node) {
  if (node.erased || !exists(node.id))
    return;
  noteChangeIn(*node.owner);
  needRead(*node.owner);
  node.erased = true;
  tables_.rows.blockPlaces.push_back({tables_.step, node.id});
  for (const BlockNode::Argument &argument : node.arguments)
    retire(argument.id, node.live ? argument.value : Value());
  while (node.first)
    erase(*node.first);
  node.unlink();
  blocks_.release(node);
}

} // namespace irscope::record
