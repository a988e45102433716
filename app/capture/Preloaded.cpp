// The recorder, as the library that `irscope capture` preloads into a compiler.

#include "capture/Environment.h"
#include "capture/EveryRun.h"

#include <llvm/ADT/StringRef.h>

#include <fcntl.h>
#include <filesystem>
#include <sys/mman.h>
#include <unistd.h>

namespace irscope::capture {

namespace {

/// The launcher decides anew for each child.
[[gnu::constructor]] void leaveChildrenToLauncher() {
  llvm::StringRef preloaded = std::getenv("LD_PRELOAD");
  if (preloaded.consume_back(besideLauncher(kRecorder).data()) && preloaded.consume_back(":"))
    setenv("LD_PRELOAD", preloaded.str().c_str(), 1);
}

RewriteLimit *mapLimit() {
  const int file = open(besideLauncher(kLimitFile).data(), O_RDWR | O_CLOEXEC);
  if (file < 0)
    return nullptr;
  void *memory = mmap(nullptr, sizeof(RewriteLimit), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return memory == MAP_FAILED ? nullptr : static_cast<RewriteLimit *>(memory);
}

} // namespace

std::string pathForRun(const Origin &origin) {
  std::error_code absent;
  const std::string folder =
      std::filesystem::read_symlink(besideLauncher(kSessionsLink).data(), absent);
  return absent ? "" : nextPathIn(folder, origin);
}

RewriteLimit *rewriteLimit() {
  static RewriteLimit *const limit = mapLimit();
  return limit;
}

} // namespace irscope::capture
