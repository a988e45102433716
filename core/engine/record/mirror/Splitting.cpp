// The part of Mirror that follows a block which is split in two. MLIR moves the tail into a new
// block. Where that is long, the recording keeps it in place and gives the head the new block, so
// that splitting a block at each of its loops costs no more than its length.

#include "record/mirror/Mirror.h"

namespace irscope::record {
namespace {

constexpr size_t kLongTail = 64;

/// In a time that depends on the shorter one.
bool isFarLonger(mlir::Block &tail, mlir::Block &head) {
  if (!llvm::hasNItemsOrMore(tail, kLongTail))
    return false;
  auto inTail = std::next(tail.begin(), kLongTail);
  auto inHead = head.begin();
  for (; inTail != tail.end() && inHead != head.end(); ++inTail)
    ++inHead;
  return inHead == head.end();
}

} // namespace

using namespace mlir;

void Mirror::split(Block *head, Block *tail) {
  splits_.push_back({head, tail});
  linked(tail);
  if (rejoined_.contains(head))
    rejoined_.insert(tail);
}

bool Mirror::rejoined(Block *to, Block *from) {
  // The inliner appends the tail to the callee's block, and then all of that to the head.
  if (!rejoined_.contains(from) && (splits_.empty() || splits_.back()[1] != from))
    return false;
  rejoined_.insert(to);
  return true;
}

void Mirror::compareOrder(Block *block) {
  const BlockNode *known = blocks_.find(block);
  const OpNode *expected = known ? known->first : nullptr;
  for (Operation &op : *block) {
    while (expected && (expected->isGone() || expected->needsPlace))
      expected = expected->next;
    if (expected && expected->live == &op)
      expected = expected->next;
    else
      linked(&op);
  }
}

void Mirror::resolveSplits() {
  for (const auto &[head, tail] : splits_)
    if (tail && (!head || !continueInTail(head, tail)))
      for (Operation &op : *tail)
        linked(&op);
  splits_.clear();
  for (Block *block : rejoined_.takeVector())
    compareOrder(block);
}

bool Mirror::continueInTail(Block *head, Block *tail) {
  BlockNode *node = blocks_.find(head);
  BlockNode &unseen = blocks_.obtain(tail);
  if (!node || !exists(node->id) || exists(unseen.id) || !isAttached(head->getParentOp()) ||
      !isAttached(tail->getParentOp()) || !isFarLonger(*tail, *head))
    return false;
  blocks_.release(unseen);
  blocks_.move(*node, tail);
  node->hasLostArguments = !node->arguments.empty();
  blocks_.obtain(head).arguments = std::exchange(node->arguments, {});
  linked(tail);
  needRead(*node);
  for (Operation *branch : tail->getUsers())
    modified(branch);
  return true;
}

} // namespace irscope::record
