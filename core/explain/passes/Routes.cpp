#include "explain/passes/Routes.h"

#include "support/Strings.h"
#include "support/Text.h"
#include <array>

namespace irscope::explain {

namespace {

/// By a word in the name of the program or of its library.
constexpr auto kLogSwitches = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"triton", "set MLIR_ENABLE_DUMP=1 and TRITON_ALWAYS_COMPILE=1"},
    {"jax", "set JAX_DUMP_IR_TO to a folder"},
    {"flang", "add -mmlir --mlir-print-ir-after-all"},
    {"python", "call enable_ir_printing() on the PassManager"},
    {"", "run it with --mlir-print-ir-after-all"},
});

} // namespace

std::string whyNotCaptured(std::string_view program, std::string_view library, bool isLoadedLater) {
  const std::string_view file = library.substr(library.rfind('/') + 1);
  if (isLoadedLater)
    return concat("nothing was recorded: ", program, " loads ", file,
                  " only as it runs. Capture it with --every-process");
  const auto *known = std::ranges::find_if(kLogSwitches, [&](const auto &each) {
    return contains(program, each.first) || contains(library, each.first);
  });
  return concat(
      "nothing was recorded: ",
      library.empty()
          ? concat("no process of ", program,
                   " ran passes in a shared MLIR 22. If it has MLIR, that is linked statically.")
          : concat(program, " has ", file, ", not the shared MLIR 22 that irscope was built for."),
      " For a log, ", known->second,
      ", and give that to `irscope record`. Or link irscope::recorder into it (other-compilers.md "
      "in the manual)");
}

} // namespace irscope::explain
