#pragma once

#include "interpreter/machine/Formula.h"
#include "interpreter/machine/Plan.h"

// Loads and stores, which tensor, memref, affine and vector have in common.

namespace irscope::interpreter {

/// Indices that are an op's operands from `first` on, or a map of those.
class Subscripts {
public:
  Subscripts(const PreparedOp &prepared, unsigned first, mlir::AffineMap map = {});
  Subscripts(const Subscripts &) = delete;
  Subscripts &operator=(const Subscripts &) = delete;

  /// Brings `values` up to date. False if a divisor is not positive.
  bool update() { return computed_.empty() || compute(); }
  /// Fails on that, and on an undefined index.
  Shape operator()(const PreparedOp &prepared);

  llvm::SmallVector<const Scalar *, 4> values;

private:
  bool compute();

  llvm::SmallVector<const Scalar *, 4> inputs_;
  std::vector<Scalar> own_;
  std::vector<std::pair<Formula, Scalar *>> computed_;
};

/// The array is operand 0.
Action prepareLoad(PreparedOp &prepared, mlir::AffineMap map = {});
/// The value is operand 0, and the memref operand 1.
Action prepareStore(PreparedOp &prepared, mlir::AffineMap map = {});
/// The same for a vector that lies along the memref's last dimensions.
Action prepareVectorLoad(PreparedOp &prepared, mlir::AffineMap map = {});
Action prepareVectorStore(PreparedOp &prepared, mlir::AffineMap map = {});
/// For another op that is such a load or store whenever it is in bounds.
Action withVectorShortcut(PreparedOp &prepared, unsigned rank, Action action);

} // namespace irscope::interpreter
