#pragma once

#include <QStringList>

#include <chrono>
#include <functional>
#include <stop_token>

namespace irscope::client {

/// A child process. It does not outlive the thread that runs it.
struct Process {
  QString program;
  QStringList arguments;
  std::vector<std::string_view> input; ///< In pieces.
  /// These get its standard output and its standard error as they come.
  std::function<void(std::string_view)> onOutput;
  std::function<void(std::string_view)> onError;
  /// It is killed after this long. Zero is never.
  std::chrono::milliseconds timeout{};
  /// It runs MLIR, and so gets a large stack and the same addresses each time.
  bool isWorker = false;
  /// A library to add to LD_PRELOAD.
  QString preload;
};

struct ProcessEnd {
  enum Cause : uint8_t { Exited, Signalled, TimedOut, NotStarted };

  Cause cause = Exited;
  int code = 0; ///< The exit code, or the signal.
  QString startError;
};

/// Blocks until the process has ended. A stop sends it SIGTERM, and SIGKILL a little later.
ProcessEnd runProcess(const Process &process, const std::stop_token &stop = {});

} // namespace irscope::client
