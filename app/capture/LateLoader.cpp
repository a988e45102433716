// For a program that loads MLIR only as it runs, as Python does. The recorder is loaded just before
// a library that needs libMLIR, so no other process gets it, or the libraries that it brings.

#include "capture/Environment.h"

#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

namespace irscope::capture {

namespace {

using Open = void *(*)(const char *, int);

/// What the dynamic linker would load for `path`, as `ldd` prints it. The caller frees it.
char *dependenciesOf(const char *path) {
  Dl_info linker{};
  std::array<int, 2> ends{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  if (!dladdr(reinterpret_cast<void *>(getauxval(AT_BASE)), &linker) ||
      pipe2(ends.data(), O_CLOEXEC) != 0)
    return nullptr;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  const std::array<const char *, 4> words{linker.dli_fname, "--list", path, nullptr};
  pid_t child = 0;
  const bool started = posix_spawn(&child, words[0], &actions, nullptr,
                                   const_cast<char **>(words.data()), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  char *text = nullptr;
  size_t size = 0;
  FILE *output = fdopen(ends[0], "r");
  if (getdelim(&text, &size, '\0', output) < 0 && text)
    *text = '\0';
  fclose(output);
  if (started)
    waitpid(child, nullptr, 0);
  return text;
}

[[gnu::noinline]] void loadRecorderFor(const char *path, int flags, Open open) {
  static bool isLoaded = false;
  if (isLoaded || !path || (flags & RTLD_NOLOAD))
    return;
  char *needs = std::strchr(path, '/') ? dependenciesOf(path) : nullptr;
  isLoaded =
      std::strstr(path, "libMLIR.so") || (needs && std::strstr(needs, IRSCOPE_MLIR_SONAME " => /"));
  // The C++ library that it was built with may be newer than the system's.
  if (char *own = isLoaded && needs ? std::strstr(needs, "libstdc++.so.6 => /") : nullptr;
      own && std::strstr(own, " (0x")) {
    *std::strstr(own, " (0x") = '\0';
    open(std::strchr(own, '/'), RTLD_LAZY);
  }
  if (isLoaded)
    open(besideLauncher(kRecorder).data(), RTLD_LAZY | RTLD_GLOBAL);
  std::free(needs);
}

} // namespace

} // namespace irscope::capture

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc declares it.
extern "C" void *dlopen(const char *path, int flags) {
  const auto open = reinterpret_cast<irscope::capture::Open>(dlsym(RTLD_NEXT, "dlopen"));
  irscope::capture::loadRecorderFor(path, flags, open);
  // As a jump, so that libc still searches the paths of the library that called.
  return open(path, flags);
}
