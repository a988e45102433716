#include "record/Interpose.h"

#include <llvm/ADT/Twine.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ErrorHandling.h>

#include <dlfcn.h>

/// With static MLIR, WrapHooks.cmake defines it. It gives each hook and then its original, and ends
/// with a null.
extern "C" [[gnu::weak]] void *const *irscopeWrappedFunctions();

namespace irscope::record {
namespace {

void *wrappedBy(void *caller) {
  void *nearest = nullptr;
  void *original = nullptr;
  for (void *const *pair = irscopeWrappedFunctions(); *pair; pair += 2)
    if (nearest < pair[0] && pair[0] < caller) {
      nearest = pair[0];
      original = pair[1];
    }
  return original;
}

} // namespace

[[gnu::noinline]] void *hiddenDefinition() {
  if (irscopeWrappedFunctions)
    return wrappedBy(__builtin_return_address(0));
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  void *definition = caller.dli_sname ? dlsym(RTLD_NEXT, caller.dli_sname) : nullptr;
  if (!definition)
    llvm::reportFatalUsageError(
        llvm::Twine("irscope's recorder was linked for a shared MLIR, and found none with ") +
        (caller.dli_sname ? llvm::demangle(caller.dli_sname) : "the functions that it watches") +
        ". For a static one, set the target's property IRSCOPE_STATIC_MLIR");
  return definition;
}

} // namespace irscope::record
