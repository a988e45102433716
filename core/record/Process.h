#pragma once

#include "trace/Recording.h"

#include <array>

// For what watches over a process in which MLIR runs.

namespace irscope::record {

/// Calls `handler`, which must not return, when LLVM runs out of memory.
void onOutOfMemory(void (*handler)());

/// The stack of a signal's handler.
struct Frames {
  /// The first call loads a library, so make one before a handler does.
  void take();

  std::array<void *, 64> addresses{};
  int count = 0;
};

/// Whether it asks a process to end, and is no crash.
bool isStopSignal(int number);
Outcome outcomeOfSignal(int number, const Frames &frames);

} // namespace irscope::record
