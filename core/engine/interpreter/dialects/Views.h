#pragma once

#include "interpreter/machine/Ops.h"

#include <llvm/ADT/SmallBitVector.h>

// What tensors and memrefs have in common.

namespace irscope::interpreter {

/// Fails if the type of the op's result says other sizes.
void requireFit(const PreparedOp &prepared, const Array &array);

/// Fails if the slice reaches outside of `whole`.
Array checkedSlice(PreparedOp &prepared, const Array &whole, Indices offsets, Indices sizes,
                   Indices strides, const llvm::SmallBitVector &dropped);

/// For an op with offsets, sizes and strides.
template <class Op>
Array sliceOf(PreparedOp &prepared, Op op, const Array &whole,
              const llvm::SmallBitVector &dropped) {
  return checkedSlice(prepared, whole, prepared.integers(op.getStaticOffsets(), op.getOffsets()),
                      prepared.sizes(op.getStaticSizes(), op.getSizes()),
                      prepared.integers(op.getStaticStrides(), op.getStrides()), dropped);
}

using Groups = llvm::ArrayRef<llvm::SmallVector<int64_t, 2>>;
Array expanded(PreparedOp &prepared, const Array &source, Groups groups, Indices sizes);
Array collapsed(PreparedOp &prepared, const Array &source, Groups groups);

/// All of the op's operands, one after the other along `dim`.
Array concatenated(PreparedOp &prepared, size_t dim);

/// These are whole ops: the array is operand 0, and the second operand is an index or a shape.
void giveDim(PreparedOp &prepared);
void giveRank(PreparedOp &prepared);
void giveCast(PreparedOp &prepared);
void giveReshaped(PreparedOp &prepared);

} // namespace irscope::interpreter
