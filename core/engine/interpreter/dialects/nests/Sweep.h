#pragma once

#include "interpreter/dialects/nests/Body.h"

namespace irscope::interpreter {

/// How a nest reads or writes one array.
struct Access {
  mlir::Operation *op;
  Array array;
  /// For each dimension, a factor for the trip of each loop, and then a constant.
  llvm::SmallVector<Shape, 4> subscripts;
};

/// Runs all iterations of a linalg op or of a nest of loops at once. `accesses` go with the body's
/// arguments, and no size is 0. Returns false, with nothing written, if the iterations depend on
/// each other in a way that needs them run one by one.
bool sweep(PreparedOp &prepared, const Body &body, llvm::ArrayRef<Access> accesses,
           const Space &space);

} // namespace irscope::interpreter
