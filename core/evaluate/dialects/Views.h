#pragma once

#include "evaluate/machine/Ops.h"

#include <llvm/ADT/SmallBitVector.h>

// What tensors and memrefs have in common.

namespace irscope::evaluate {

/// Fails if the type of the op's result says other sizes.
void requireFit(const Step &step, const Array &array);

/// Fails if the slice reaches outside of `whole`.
Array checkedSlice(Step &step, const Array &whole, Indices offsets, Indices sizes, Indices strides,
                   const llvm::SmallBitVector &dropped);

/// For an op with offsets, sizes and strides.
template <class Op>
Array sliceOf(Step &step, Op op, const Array &whole, const llvm::SmallBitVector &dropped) {
  return checkedSlice(step, whole, step.integers(op.getStaticOffsets(), op.getOffsets()),
                      step.sizes(op.getStaticSizes(), op.getSizes()),
                      step.integers(op.getStaticStrides(), op.getStrides()), dropped);
}

using Groups = llvm::ArrayRef<llvm::SmallVector<int64_t, 2>>;
Array expanded(Step &step, const Array &source, Groups groups, Indices sizes);
Array collapsed(Step &step, const Array &source, Groups groups);

/// These are whole ops: the array is operand 0, and the second operand is an index or a shape.
void giveDim(Step &step);
void giveRank(Step &step);
void giveCast(Step &step);
void giveReshaped(Step &step);

} // namespace irscope::evaluate
