#pragma once

#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// What a fork has found out about a run, for its parent, which has the same ops at the same
/// addresses.
std::string bytesOf(const Outcome &outcome);
void addFromBytes(const std::string &bytes, mlir::MLIRContext *context, Outcome &outcome);

} // namespace irscope::interpreter
