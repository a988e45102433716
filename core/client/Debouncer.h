#pragma once

#include "client/Tasks.h"

#include <QTimer>
#include <optional>

namespace irscope::client {

/// Calls a function once it has not been asked again for a while. Until then the window is busy.
class Debouncer {
public:
  Debouncer() {
    timer_.setSingleShot(true);
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { flush(); });
  }

  void start(int milliseconds, std::function<void()> call) {
    call_ = std::move(call);
    busy_.emplace();
    timer_.start(milliseconds);
  }
  void cancel() {
    timer_.stop();
    call_ = nullptr;
    busy_.reset();
  }
  /// Makes the call that waits now, if there is one.
  void flush() {
    const std::function<void()> call = std::move(call_);
    cancel();
    if (call)
      call();
  }

private:
  QTimer timer_;
  std::function<void()> call_;
  std::optional<Busy> busy_;
};

} // namespace irscope::client
