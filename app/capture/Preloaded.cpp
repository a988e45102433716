// The recorder, as the library that `irscope capture` preloads into a compiler.

#include "capture/Environment.h"
#include "capture/EveryRun.h"

#include <llvm/ADT/StringRef.h>

namespace irscope::capture {
namespace {

/// The launcher decides anew for each child.
[[gnu::constructor]] void leaveChildrenToLauncher() {
  const char *recorder = std::getenv(kRecorderVariable);
  llvm::StringRef preloaded = std::getenv("LD_PRELOAD");
  if (recorder && preloaded.consume_back(recorder) && preloaded.consume_back(":"))
    setenv("LD_PRELOAD", preloaded.str().c_str(), 1);
}

/// Read at the start, since a program may clear its environment.
const char *const folder = std::getenv(kFolderVariable);

} // namespace

std::string pathForRun(const Origin &origin) { return folder ? nextPathIn(folder, origin) : ""; }

} // namespace irscope::capture
