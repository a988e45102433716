#pragma once

#include "interpreter/machine/Plan.h"

namespace irscope::interpreter {

/// Runs a loop whose block takes the counter and then the operands from `firstCarried` on.
void runLoop(PreparedOp &prepared, Int128 lower, Int128 upper, Int128 stride,
             unsigned firstCarried);
/// Sets the first arguments of the op's block for each iteration, and calls `iterate`. Accesses of
/// different iterations race.
void runInParallel(PreparedOp &prepared, Indices lower, Indices upper, Indices strides,
                   llvm::function_ref<void()> iterate);
/// Runs one region, if it is not empty, and gives what it yields.
void runBranch(PreparedOp &prepared, unsigned region);

} // namespace irscope::interpreter
