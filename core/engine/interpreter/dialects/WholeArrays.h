#pragma once

#include "interpreter/machine/Kernel.h"

#include <mlir/Dialect/Arith/IR/Arith.h>

namespace irscope::interpreter {

// Arithmetic on whole arrays, by the kernels of scalar ops.

/// The dimensions from `first` on, without `end`.
inline Shape upTo(size_t end, size_t first = 0) {
  return llvm::to_vector<4>(llvm::seq<int64_t>(first, end));
}

/// Applies the kernel of the op `name` to each element. Arrays have one rank, and a size of 1
/// repeats. Scalars have the element type of the last array, and so has the result unless it is
/// given.
Array mapped(const PreparedOp &prepared, llvm::StringRef name, llvm::ArrayRef<Value> operands,
             const Element *result = nullptr);
Array mapped(const PreparedOp &prepared, const Kernel &kernel, llvm::ArrayRef<Value> operands);

/// Integers to integers or floats, and floats to floats.
Array converted(const PreparedOp &prepared, const Array &array, const Element &element,
                bool isSigned = true);

/// Combines `terms` into `sums`, in row-major order. `kept` names the dimension of `terms` for each
/// of `sums`.
void accumulate(const PreparedOp &prepared, const Kernel &kernel, const Array &terms, Indices kept,
                const Array &sums);

/// Adds the products of two arrays of equal sizes to `sums`, as `accumulate` does.
void addProducts(const PreparedOp &prepared, const Array &a, const Array &b, Indices kept,
                 const Array &sums);

/// With the size 1 in the dimension `axis`.
Array reducedAlong(const PreparedOp &prepared, mlir::arith::AtomicRMWKind kind, const Array &array,
                   int64_t axis);

} // namespace irscope::interpreter
