#pragma once

#include "check/EvaluationContext.h"

namespace irscope::interpreter {

/// The program of a run in the LLVM dialect, with a `main` that calls its function on the same
/// arguments and prints the results and the buffers. Throws BadRequest if it cannot be made.
std::string reproducerOf(const Execution &execution, llvm::ArrayRef<Argument> arguments);

} // namespace irscope::interpreter
