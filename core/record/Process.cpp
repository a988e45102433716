#include "record/Process.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ErrorHandling.h>

namespace irscope::record {

void onOutOfMemory(void (*handler)()) {
  llvm::install_bad_alloc_error_handler(
      [](void *data, const char *, bool) { reinterpret_cast<void (*)()>(data)(); },
      reinterpret_cast<void *>(handler));
}

std::string demangled(const char *symbol) { return llvm::demangle(symbol); }

} // namespace irscope::record
