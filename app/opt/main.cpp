// irscope-opt is mlir-opt, by MLIR's own driver, and saves a session of each run.

#include "capture/Environment.h"
#include "capture/EveryRun.h"
#include "host/Registry.h"
#include "record/runs/SessionFile.h"

#include "worker/TestPasses.h"
#include <filesystem>
#include <llvm/Support/CommandLine.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

namespace {

llvm::cl::opt<std::string> &sessionFlag() {
  static llvm::cl::opt<std::string> flag(
      "irscope-session", llvm::cl::value_desc("filename"),
      llvm::cl::desc("Where to save the session. The default is the folder in IRSCOPE_SESSIONS, or "
                     "else the input's name with the ending .irscope, in the current folder"));
  return flag;
}

} // namespace

std::string irscope::capture::pathForRun(const Origin &origin) {
  static size_t runs = 0;
  const char *folder = std::getenv("IRSCOPE_SESSIONS");
  std::error_code absent;
  if (const std::string captured =
          std::filesystem::read_symlink(besideLauncher(kSessionsLink).data(), absent);
      sessionFlag().empty() && !absent)
    return nextPathIn(captured, origin);
  if (sessionFlag().empty() && folder && *folder)
    return nextPathIn(folder, origin);
  return record::numberedPath(
      sessionFlag().empty() ? stemOf(origin) + ".irscope" : sessionFlag().getValue(), ++runs);
}

irscope::RewriteLimit *irscope::capture::rewriteLimit() { return nullptr; }

int main(int count, char **arguments) {
  sessionFlag();
  mlir::DialectRegistry registry = irscope::host::stockRegistry();
  irscope::registerTestPasses(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(count, arguments, "MLIR modular optimizer driver\n", registry));
}
