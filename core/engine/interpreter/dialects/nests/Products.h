#pragma once

#include "interpreter/dialects/nests/Body.h"

// Contractions and convolutions, which are most of a model's arithmetic.

namespace irscope::interpreter {

/// Adds the products of two inputs to the output, for f32 or f64 with no undefined cell. Returns
/// false, with nothing done, for any other nest.
bool multiplyAndAdd(Machine &machine, Nest nest);

/// A hash of the elements in row-major order. None may be undefined.
uint64_t digestOf(Machine &machine, const Array &array);

/// Writes numbers made from a hash in place of the op's result. `operands` are those of the op,
/// `dense` is its nest as if each were row-major, and `body` is a hash of its block.
/// False if the options would rather have it computed.
bool writeHashed(PreparedOp &prepared, llvm::ArrayRef<Array> operands, const Nest &dense,
                 uint64_t body);

} // namespace irscope::interpreter
