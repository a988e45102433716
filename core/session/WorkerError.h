#pragma once

#include "trace/Recording.h"

namespace irscope::session {

/// Why a worker could not begin. It sends this in place of a session, so no file holds one.
struct WorkerError {
  enum class Kind : uint8_t {
    Input,
    OldSyntax,           ///< The input has forms that input::upgrade would change.
    UnregisteredDialect, ///< The input parses once such dialects are allowed.
    Pipeline,
    Plugin,
    Limit,
    Worker, ///< It is missing, or it ended before it had read the input.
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

/// A whole chunk.
std::string encode(const WorkerError &error);
/// Throws FormatError.
WorkerError decodeWorkerError(std::string_view payload);

} // namespace irscope::session
