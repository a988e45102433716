#pragma once

#include <string>

// What a program that watches over the recorder needs from LLVM.

namespace irscope::record {

/// Calls `handler`, which must not return, when LLVM runs out of memory.
void onOutOfMemory(void (*handler)());
std::string demangled(const char *symbol);

} // namespace irscope::record
