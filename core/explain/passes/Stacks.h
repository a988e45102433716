#pragma once

#include "support/StackFrame.h"

#include <span>

namespace irscope::explain {

/// The name of the function, or else its place in the module.
std::string nameOf(const StackFrame &frame);
/// "Strength.cpp:30", or else the name of the module.
std::string placeOf(const StackFrame &frame);
/// One numbered line for each frame.
std::string textOf(std::span<const StackFrame> frames);

/// The pattern's own function if a pattern is running, else the innermost that is not MLIR's
/// machinery for editing IR. Null for an empty stack.
const StackFrame *authorOf(std::span<const StackFrame> frames);
/// What to build with, if the author's frame has no line; else empty.
std::string adviceOnDebugInformation(std::span<const StackFrame> frames);

} // namespace irscope::explain
