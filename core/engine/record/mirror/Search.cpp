// The part of Mirror that looks for changes which nothing reported.

#include "record/mirror/Mirror.h"

namespace irscope::record {
namespace {

using namespace mlir;

bool isStill(const OpNode &node, Operation &op) {
  return node.name == op.getName().getAsOpaquePointer() && node.resultCount == op.getNumResults() &&
         node.regions.size() == op.getNumRegions();
}
bool isStill(const BlockNode & /*node*/, Block & /*block*/) { return true; }

template <class Node> Node *skipDestroyed(Node *node) {
  while (node && !node->live)
    node = node->next;
  return node;
}

template <class Node, class List> bool isSameList(Node *first, List &liveList) {
  Node *expected = skipDestroyed(first);
  for (auto &live : liveList) {
    if (!expected || expected->live != &live || !isStill(*expected, live))
      return false;
    expected = skipDestroyed(expected->next);
  }
  return !expected;
}

/// Whatever is in a list of the mirror and not in the live one is missing, unless it turns up
/// elsewhere. Such a node's address may have been freed, and is never followed.
template <class Node, class Live, class List>
void placeAnew(NodeSet<Node, Live> &nodes, Node *first, List &liveList) {
  for (Node *node = first; node; node = node->next)
    if (!node->needsPlace) {
      node->missing = true;
      nodes.list(*node);
    }
  for (Live &live : liveList) {
    if (Node *known = nodes.find(&live); known && exists(known->id) && !isStill(*known, live))
      nodes.release(*known);
    Node &node = nodes.obtain(&live);
    node.needsPlace = true;
    node.missing = false;
    nodes.list(node);
  }
}

/// Calls `visit` with the node of each item of a live list.
template <class Node, class Live, class List, class Visit>
void follow(NodeSet<Node, Live> &nodes, Node *first, List &liveList, Visit visit) {
  if (isSameList(first, liveList)) {
    for (Node *node = skipDestroyed(first); node; node = skipDestroyed(node->next))
      visit(*node);
    return;
  }
  placeAnew(nodes, first, liveList);
  for (Live &live : liveList)
    visit(nodes.obtain(&live));
}

} // namespace

size_t Mirror::reconcile(Operation *op) {
  resolveSplits();
  return reconcile(ops_.obtain(op));
}

size_t Mirror::reconcile(OpNode &node) {
  if (!node.needsRead && node.seen != fingerprintOf(node.live, forms_.keyOf(node.live))) {
    ops_.list(node);
    needRead(node);
  }
  if (node.needsRead)
    node.wide.reset();
  size_t count = 1;
  for (Region &region : node.live->getRegions()) {
    const unsigned index = region.getRegionNumber();
    follow(blocks_, index < node.regions.size() ? node.regions[index] : nullptr, region,
           [&](BlockNode &block) {
             if (!isAsSeen(block)) {
               blocks_.list(block);
               needRead(block);
             }
             follow(ops_, block.first, *block.live,
                    [&](OpNode &inner) { count += reconcile(inner); });
           });
  }
  return count;
}

void Mirror::reconcileMoved() {
  resolveSplits();
  SmallVector<Operation *> moved;
  for (const OpNode *node : ops_.listed())
    if (node->live && exists(node->id) && node->needsPlace && isAttached(node->live))
      moved.push_back(node->live);
  for (const BlockNode *node : blocks_.listed())
    if (node->live && exists(node->id) && node->needsPlace && isAttached(node->live->getParentOp()))
      llvm::append_range(moved, llvm::make_pointer_range(*node->live));
  for (Operation *op : moved)
    reconcile(op);
}

void Mirror::trackUsers(Operation *scope) {
  if (std::exchange(usersScope_, scope) != scope)
    users_.reset();
}

void Mirror::noteUsesOf(OpNode &node) {
  for (const uint32_t value : ArrayRef(node.references).take_front(node.operandCount))
    (*users_)[value].push_back(&node);
}

void Mirror::findRewiredUsers() {
  // A value that died while the mirror still has users of it: they were rewired unannounced.
  const auto isUsed = [this](ValueId id) { return values_[raw(id)].uses > 0; };
  if (llvm::none_of(destroyedValues_, isUsed))
    return;
  if (usersScope_) {
    if (!users_) {
      users_.emplace();
      usersScope_->walk([this](Operation *op) {
        if (OpNode *known = ops_.find(op))
          noteUsesOf(*known);
      });
    }
    for (const ValueId id : destroyedValues_)
      for (OpNode *user : users_->lookup(raw(id)))
        needRead(*user);
    readAll();
    if (llvm::none_of(destroyedValues_, isUsed))
      return;
  }
  const OpNode *scope = cause_;
  while (scope && (!scope->isFunction || scope->erased))
    scope = scope->parent();
  reconcile(scope ? scope->live : root_);
  placeAll();
  readAll();
}

} // namespace irscope::record
