#pragma once

#include "interpreter/dialects/nests/Body.h"

namespace irscope::interpreter {

/// Writes numbers made from a hash in place of the op's result. `operands` are those of the op,
/// `dense` is its nest as if each were row-major, and `body` is a hash of its block.
/// False if the options would rather have it computed.
bool writeHashed(PreparedOp &prepared, llvm::ArrayRef<Array> operands, const Nest &dense,
                 uint64_t body);

} // namespace irscope::interpreter
