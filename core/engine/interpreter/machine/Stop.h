#pragma once

#include <stdexcept>

namespace irscope::interpreter {

/// Thrown for an op or a type whose meaning the interpreter does not have. The message, if there is
/// one, says what about the op.
struct CannotRun : std::runtime_error {
  explicit CannotRun(const std::string &why = {}) : std::runtime_error(why) {}
};

/// Thrown when a run would take too much time or memory.
struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Thrown after a fault that leaves the rest of the run without meaning.
struct Faulted : std::exception {};

} // namespace irscope::interpreter
