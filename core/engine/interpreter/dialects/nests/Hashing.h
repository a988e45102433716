#pragma once

#include "interpreter/dialects/nests/Body.h"

namespace irscope::interpreter {

/// Whether a contraction of so many multiplications is to be hashed. If not, it counts them, and
/// throws LimitReached once they are too many. Unless it `isQuick`, each counts four times.
bool wantsHash(Machine &machine, int64_t products, bool isQuick);

/// Of a body that is `out + a * b`.
uint64_t hashOfMultiplyAndAdd(const Element &element);

/// Writes numbers made from a hash in place of the op's result. `operands` are those of the op,
/// `dense` is its nest as if each were row-major, and `body` is a hash of its block.
/// False if the options would rather have it computed.
bool writeHashed(PreparedOp &prepared, llvm::ArrayRef<Array> operands, const Nest &dense,
                 uint64_t body);

} // namespace irscope::interpreter
