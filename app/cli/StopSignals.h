#pragma once

#include <QSocketNotifier>

#include <stop_token>

namespace irscope::cli {

/// While it lives, SIGINT, SIGTERM and SIGHUP ask the job that runs to stop, so that what it has
/// finished can be saved. There is one at a time.
class StopSignals {
public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals &) = delete;
  StopSignals &operator=(const StopSignals &) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
  std::stop_source source_;
  QSocketNotifier notifier_;
  std::vector<std::pair<int, void (*)(int)>> formerHandlers_;
};

} // namespace irscope::cli
