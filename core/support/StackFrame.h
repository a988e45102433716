#pragma once

#include <cstdint>
#include <string>

namespace irscope {

/// One call on a stack.
struct StackFrame {
  std::string module; ///< The path of the library or the program.
  /// From the start of the module: the call, and the function that it is in.
  uint64_t offset = 0;
  uint64_t functionOffset = 0;
  // The symbolizer fills these in, as far as the module tells.
  std::string function;
  std::string symbol; ///< The function's mangled name.
  std::string file;
  uint32_t line = 0;
};

} // namespace irscope
