#pragma once

#include "session/Recording.h"

#include <csignal>
#include <functional>

namespace irscope::record {

/// For recording in a process that is not ours. While it lives, a fatal signal or a call of `exit`
/// first has `report` called, and then takes the course that it would have taken.
class CrashGuard {
public:
  /// It may run on another thread, since the one that crashed may be anywhere.
  using Report = std::function<void(Outcome)>;

  explicit CrashGuard(Report report);
  ~CrashGuard();
  CrashGuard(const CrashGuard &) = delete;
  CrashGuard &operator=(const CrashGuard &) = delete;

private:
  Report report_;
};

/// Threads that start while it lives take no signals, which are meant for the program's own.
class SignalsHeld {
public:
  SignalsHeld();
  ~SignalsHeld();
  SignalsHeld(const SignalsHeld &) = delete;
  SignalsHeld &operator=(const SignalsHeld &) = delete;

private:
  sigset_t former_{};
};

} // namespace irscope::record
