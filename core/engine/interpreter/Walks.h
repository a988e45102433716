#pragma once

#include <mlir/IR/Operation.h>

namespace irscope::interpreter {

/// Whether `root` or an op inside it matches. A null root has none.
inline bool hasOp(mlir::Operation *root, llvm::function_ref<bool(mlir::Operation *)> matches) {
  const auto visit = [&](mlir::Operation *op) {
    return matches(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  };
  return root && root->walk(visit).wasInterrupted();
}

} // namespace irscope::interpreter
