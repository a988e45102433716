// Preloaded into every process of a captured command. The recorder would bring all of MLIR and LLVM
// into each shell and linker, and clash with another version. So this library, which needs libc
// alone, starts just the processes that have the right libMLIR over again, with the recorder.

#include "capture/Environment.h"

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "protocol/WorkerFlag.h"
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

extern "C" [[gnu::weak]] void irscopeRewriteBegins();

namespace irscope::capture {
namespace {

constexpr const char *kPreload = "LD_PRELOAD";

bool isWatching = false;
const char *program = "";

/// This runs before libc has set up `getenv`.
char **entryOf(char **environment, const char *name) {
  const size_t size = std::strlen(name);
  for (; *environment; ++environment)
    if (std::strncmp(*environment, name, size) == 0 && (*environment)[size] == '=')
      return environment;
  return nullptr;
}

const char *valueOf(char **environment, const char *name) {
  char **entry = entryOf(environment, name);
  return entry ? *entry + std::strlen(name) + 1 : nullptr;
}

/// The path of a loaded library of MLIR's, or null. The one that fits comes before others.
const char *loadedMlir() {
  const char *found = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *result) {
        const char *name = basename(library->dlpi_name);
        for (const char *word : {"MLIR", "_mlir", "libtriton", "libjax"})
          if (std::strstr(name, word))
            *static_cast<const char **>(result) = library->dlpi_name;
        return std::strcmp(name, IRSCOPE_MLIR_SONAME) == 0 ? 1 : 0;
      },
      static_cast<void *>(&found));
  return found;
}

bool fits(const char *mlir) { return std::strcmp(basename(mlir), IRSCOPE_MLIR_SONAME) == 0; }

[[gnu::constructor]] void launch(int count, char **arguments, char **environment) {
  const bool isWorker = count > 1 && std::strcmp(arguments[1], protocol::kWorkerFlag) == 0;
  const FilePath library = besideLauncher(isWorker ? kStandIn : kRecorder);
  const char *recorder = library.data();
  const char *preloaded = valueOf(environment, kPreload);
  // A program that has irscope in it would get each hook twice.
  if (irscopeRewriteBegins || !preloaded || count == 0 || std::strstr(preloaded, recorder))
    return;
  isWatching = !isWorker;
  program = basename(arguments[0]);
  const char *mlir = loadedMlir();
  std::array<char, PATH_MAX> self{};
  char *withRecorder = nullptr;
  // With no base, the dynamic linker was run as the program, and its arguments are gone.
  if (!mlir || !fits(mlir) || getauxval(AT_BASE) == 0 ||
      readlink("/proc/self/exe", self.data(), self.size() - 1) < 0 ||
      asprintf(&withRecorder, "%s=%s:%s", kPreload, preloaded, recorder) < 0)
    return;
  char **entry = entryOf(environment, kPreload);
  char *const former = *entry;
  *entry = withRecorder;
  execve(self.data(), arguments, environment);
  *entry = former;
  std::free(withRecorder);
}

[[gnu::destructor]] void noteWhatWasMissed() {
  const char *mlir = isWatching ? loadedMlir() : nullptr;
  const int file =
      mlir ? open(besideLauncher(kMissedFile).data(), O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  if (file < 0)
    return;
  dprintf(file, "%s\t%s\t%s\n", fits(mlir) ? kLoadedLater : kOtherVersion, program, mlir);
  close(file);
}

} // namespace
} // namespace irscope::capture

/// For a program whose script sets ASAN_OPTIONS anew. The program's own definition comes first.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): ASan's name.
extern "C" const char *__asan_default_options() { return irscope::capture::kAsanOption; }
