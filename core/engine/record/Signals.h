#pragma once

#include "session/Recording.h"
#include "support/StackFrame.h"

#include <array>
#include <chrono>
#include <csignal>
#include <semaphore.h>
#include <span>

// For what watches over a process in which MLIR runs.

namespace irscope::record {

inline constexpr std::array kCrashSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
/// These ask a process to end.
inline constexpr std::array kStopSignals{SIGTERM, SIGINT, SIGHUP};

/// Gives this thread's handlers a stack of their own, so that they can report a stack overflow.
void provideSignalStack();

// A signal handler may call these two.
void waitFor(sem_t &semaphore, std::chrono::milliseconds longest);
void writeOrExit(int file, std::string_view bytes);

/// The stack of a signal's handler.
struct Frames {
  /// The first call loads a library, so make one before a handler does.
  void take();

  std::array<void *, 256> addresses{};
  int count = 0;
};

/// For return addresses. They have no names yet.
std::vector<StackFrame> framesOf(std::span<void *const> addresses);
std::vector<StackFrame> framesOfSignal(const Frames &frames);

bool isStopSignal(int number);
Outcome outcomeOfSignal(int number, const Frames &frames);

} // namespace irscope::record
