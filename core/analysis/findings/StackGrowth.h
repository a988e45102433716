#pragma once

#include "analysis/memory/Sizes.h"

namespace irscope::analysis {

/// An allocation on the stack, in a loop that does not give it back. MLIR calls a loop an
/// allocation scope, but its lowering does not restore the stack.
struct StackGrowth {
  OpId op{};
  /// What it was before it was lowered, and the loop that it was in then or the branch that closes
  /// it.
  OpId unlowered{};
  OpId loop{};
  /// The step that put it on the stack; 0 if it is so in the input.
  StepIndex step = 0;
  Quantity bytes;
  /// Before the stack is given back.
  Quantity runs;
};

std::vector<StackGrowth> stackGrowthOf(const Snapshot &ir);

} // namespace irscope::analysis
