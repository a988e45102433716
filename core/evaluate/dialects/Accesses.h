#pragma once

#include "evaluate/machine/Formula.h"
#include "evaluate/machine/Plan.h"

// Loads and stores, which tensor, memref, affine and vector have in common.

namespace irscope::evaluate {

/// Indices that are an op's operands from `first` on, or a map of those.
class Subscripts {
public:
  Subscripts(const Step &step, unsigned first, mlir::AffineMap map = {});
  Subscripts(const Subscripts &) = delete;
  Subscripts &operator=(const Subscripts &) = delete;

  /// Brings `values` up to date. False if a divisor is not positive.
  bool update() { return computed_.empty() || compute(); }
  /// Fails on that, and on an open index.
  Shape operator()(const Step &step);

  llvm::SmallVector<const Scalar *, 4> values;

private:
  bool compute();

  llvm::SmallVector<const Scalar *, 4> inputs_;
  std::vector<Scalar> own_;
  std::vector<std::pair<Formula, Scalar *>> computed_;
};

/// The array is operand 0.
Action prepareLoad(Step &step, mlir::AffineMap map = {});
/// The value is operand 0, and the memref operand 1.
Action prepareStore(Step &step, mlir::AffineMap map = {});
/// The same for a vector that lies along the memref's last dimensions.
Action prepareVectorLoad(Step &step, mlir::AffineMap map = {});
Action prepareVectorStore(Step &step, mlir::AffineMap map = {});
/// For another op that is such a load or store whenever it is in bounds.
Action withVectorShortcut(Step &step, unsigned rank, Action action);

} // namespace irscope::evaluate
