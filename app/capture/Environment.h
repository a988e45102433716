#pragma once

// How `irscope capture` speaks to the libraries that it preloads.

namespace irscope::capture {

/// The folder for the sessions.
inline constexpr const char *kFolderVariable = "IRSCOPE_SESSIONS";
/// The path of the recorder, for the launcher to preload where it fits. Unset if every process has
/// it.
inline constexpr const char *kRecorderVariable = "IRSCOPE_CAPTURE_RECORDER";
/// A file for a line on each process with an MLIR that could not be recorded: `kOtherVersion` or
/// `kLoadedLater`, the program and the library, with tabs between.
inline constexpr const char *kMissedVariable = "IRSCOPE_CAPTURE_MISSED";
inline constexpr const char *kAsanOption = "verify_asan_link_order=0";

inline constexpr const char *kOtherVersion = "version";
inline constexpr const char *kLoadedLater = "later";

} // namespace irscope::capture
