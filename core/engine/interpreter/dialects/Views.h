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

/// All of the op's operands, one after the other along `dim`.
Array concatenated(PreparedOp &prepared, size_t dim);

} // namespace irscope::interpreter
