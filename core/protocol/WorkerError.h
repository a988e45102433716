#pragma once

#include "session/Recording.h"

#include <stdexcept>

namespace irscope::protocol {

/// Why the worker could not begin a task.
struct WorkerError {
  enum class Kind : uint8_t {
    Input,
    OldSyntax,           ///< The input has forms that input::upgrade would change.
    UnregisteredDialect, ///< The input parses once such dialects are allowed.
    UnknownSyntax,       ///< It has ops in the custom syntax of a dialect that the worker lacks.
    Pipeline,
    Plugin,
    Limit,
    Worker, ///< It is missing, or cannot be started or confined.
    Ended,  ///< It crashed or was stopped before it had read the input.
  };
  struct Diagnostic {
    std::string file;
    uint32_t line = 0; ///< 0 if it has no place.
    uint32_t column = 0;
    Severity severity = Severity::Error;
    std::string message;
  };

  Kind kind = Kind::Input;
  std::string message; ///< Empty if the diagnostics say it all.
  std::vector<Diagnostic> diagnostics;

  /// The diagnostics as a compiler prints them, and then the message.
  [[nodiscard]] std::string text() const;
  /// Without the quoted pipeline and its caret, which need a font of fixed width.
  [[nodiscard]] std::string firstLine() const;
};

/// How the engine refuses an input, a pipeline or a plugin.
struct Refused : std::runtime_error {
  explicit Refused(WorkerError cause) : std::runtime_error(cause.text()), error(std::move(cause)) {}
  WorkerError error;
};

} // namespace irscope::protocol
