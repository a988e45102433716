#pragma once

#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// Reads a number, a nested list of numbers or an MLIR attribute. One number fills a static shape,
/// and a list may end in a layout, as in "[1, 2] strided<[2], offset: 1>". Throws BadRequest, whose
/// message begins with `subject`.
Argument argumentOf(llvm::StringRef text, mlir::Type type, const std::string &subject);

/// "[[1, 2], [3, 4]]", with the number for each row-major position.
std::string nestedList(Indices sizes, llvm::function_ref<int64_t(int64_t)> numberAt);

} // namespace irscope::interpreter
