#pragma once

#include <utility>

namespace mlir {
class MLIRContext;
}

namespace irscope::record {

class DriverObserver;
class Rewrites;

/// MLIR's passes offer no listener, and many change the IR without telling one. So Hooks.cpp
/// defines the functions through which the IR changes, reports each call, and passes it on to
/// MLIR. A shared libMLIR must call its own functions through the dynamic linker for that; with a
/// static one, the linker wraps them.
struct Hooks {
  /// Where this thread's calls are reported, if anywhere.
  static thread_local Rewrites *target;
  static thread_local DriverObserver *observer;

  /// Whether libMLIR's calls come through the hooks.
  static bool work(mlir::MLIRContext *context);

  /// Keeps the recorder's own use of MLIR out of the recording.
  class Mute {
  public:
    Mute() : saved_(std::exchange(target, nullptr)) {}
    ~Mute() { target = saved_; }
    Mute(const Mute &) = delete;
    Mute &operator=(const Mute &) = delete;

  private:
    Rewrites *saved_;
  };
};

} // namespace irscope::record
