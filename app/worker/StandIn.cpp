// Preloaded into an unmodified opt tool, this takes the place of MLIR's driver. The tool has
// registered its dialects and passes by then, and so becomes a worker that has them.

#include "host/Host.h"

#include <mlir/Tools/mlir-opt/MlirOptMain.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming):
// MLIR declares these.
namespace mlir {

std::pair<std::string, std::string> registerAndParseCLIOptions(int count, char **words,
                                                               StringRef /*toolName*/,
                                                               DialectRegistry &registry) {
  unsetenv("LD_PRELOAD");
  std::exit(irscope::host::serve(count, words, registry));
}

LogicalResult MlirOptMain(int count, char **words, StringRef toolName, DialectRegistry &registry) {
  registerAndParseCLIOptions(count, words, toolName, registry);
  return failure();
}

} // namespace mlir
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
