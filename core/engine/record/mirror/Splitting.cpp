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
  if (splits_.empty() || (splits_.back()[1] != from && !rejoined_.contains(from)))
    return false;
  // The inliner appends the tail to the callee's block, and then all of that to the head.
  if (to != splits_.back()[0]) {
    if (!isFarLonger(*from, *to))
      return false;
    for (Operation &op : *to)
      linked(&op);
  }
  rejoined_.insert(to);
  for (Operation &op : *from)
    if (const OpNode &node = ops_.obtain(&op); !node.needsPlace) {
      seams_.push_back(&node);
      break;
    }
  return true;
}

bool Mirror::isInPlace(const OpNode *seam) {
  while (seam && seam->isUnsettled())
    seam = seam->next;
  if (!seam)
    return true;
  const OpNode *expected = seam->settledPrevious();
  Operation *previous = seam->live->getPrevNode();
  while (previous && ops_.obtain(previous).needsPlace)
    previous = previous->getPrevNode();
  return seam->live->getBlock() == seam->block->live &&
         previous == (expected ? expected->live : nullptr);
}

void Mirror::compareOrder(Block *block) {
  const BlockNode *known = blocks_.find(block);
  const OpNode *expected = known ? known->first : nullptr;
  for (Operation &op : *block) {
    while (expected && expected->isUnsettled())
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
  if (!llvm::all_of(seams_, [this](const OpNode *seam) { return isInPlace(seam); }))
    for (Block *block : rejoined_)
      compareOrder(block);
  seams_.clear();
  rejoined_.clear();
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
