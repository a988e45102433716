#pragma once

// How irscope speaks to the libraries that it preloads. They lie in a folder that is made for one
// command, beside the files below, since test runners such as lit pass on LD_PRELOAD and drop other
// variables.

#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <link.h>

namespace irscope::capture {

inline constexpr const char *kLauncher = "libirscope-launcher.so";
inline constexpr const char *kLateLoader = "libirscope-late-loader.so";
inline constexpr const char *kRecorder = "libirscope-capture.so";
/// It makes an opt tool the worker, and lies beside the installed launcher.
inline constexpr const char *kStandIn = "libirscope-stand-in.so";
/// A link to the folder for the sessions.
inline constexpr const char *kSessionsLink = "sessions";
/// A line on each process with an MLIR that could not be recorded: `kOtherVersion` or
/// `kLoadedLater`, the program and the library's path, with tabs between.
inline constexpr const char *kMissedFile = "missed";
/// A RewriteLimit, while a bisection runs.
inline constexpr const char *kLimitFile = "limit";

inline constexpr const char *kAsanOption = "verify_asan_link_order=0";
inline constexpr const char *kOtherVersion = "version";
inline constexpr const char *kLoadedLater = "later";

using FilePath = std::array<char, PATH_MAX>;

/// The file of this name beside the launcher; empty if that is not loaded. It needs nothing of libc
/// to be set up.
inline FilePath besideLauncher(const char *name) {
  const char *launcher = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *result) {
        const bool isIt = std::strcmp(basename(library->dlpi_name), kLauncher) == 0;
        *static_cast<const char **>(result) = isIt ? library->dlpi_name : nullptr;
        return isIt ? 1 : 0;
      },
      static_cast<void *>(&launcher));
  FilePath path{};
  if (launcher)
    std::snprintf(path.data(), path.size(), "%.*s%s",
                  static_cast<int>(basename(launcher) - launcher), launcher, name);
  return path;
}

} // namespace irscope::capture
