// The part of Mirror that follows IR which was read anew, and not changed in place.

#include "record/mirror/Mirror.h"

#include <mlir/IR/IRMapping.h>

namespace irscope::record {

using namespace mlir;

void Mirror::continueIn(Operation *former, const IRMapping &successors) {
  if (former == root_)
    root_ = successors.lookup(former);
  former->walk([&](Operation *op) {
    Operation *next = successors.lookupOrNull(op);
    if (OpNode *node = ops_.find(op); node && next)
      ops_.move(*node, next);
    else
      destroyed(op);
  });
  former->walk([&](Block *block) {
    Block *next = successors.lookupOrNull(block);
    BlockNode *node = blocks_.find(block);
    if (!node || !next) {
      destroyed(block);
      return;
    }
    blocks_.move(*node, next);
    const bool areAsMany = node->arguments.size() == next->getNumArguments();
    for (auto [known, argument] : llvm::zip(node->arguments, next->getArguments()))
      if (areAsMany || known.type == argument.getType())
        known.value = argument;
  });
}

void Mirror::flushWith(const Source &source) {
  source_ = &source;
  flush(nullptr);
  source_ = nullptr;
}

} // namespace irscope::record
