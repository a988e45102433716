#pragma once

#include "trace/Recording.h"

#include <functional>

namespace irscope::recorder {

/// Ends the process in good order when MLIR crashes, a limit is passed or the user cancels. It
/// does so from a thread of its own, since MLIR's may be anywhere. There is one in a process.
class Watchdog {
public:
  /// Completes and writes the outcome. The process exits with code 3 afterwards.
  using Report = std::function<void(Outcome)>;

  /// A limit of zero is none.
  Watchdog(double seconds, uint32_t memoryMegabytes, Report report);

  /// Reports a limit and never returns.
  [[noreturn]] static void reportLimit(const char *message);
  /// Wins the right to end the process. Does not return if the watchdog is already doing so.
  static void disarm();
};

} // namespace irscope::recorder
