#pragma once

#include "input/DumpLog.h"

#include <span>

namespace irscope::input {

/// The whole program as far as a log has shown it. A dump of one function stands in for that
/// function, and leaves the rest.
class LogState {
public:
  struct Line : LogLine {
    uint32_t indent = 0; ///< In addition to its own.

    [[nodiscard]] std::string shown() const { return std::string(indent, ' ').append(text); }
  };
  /// `removed` lines from `first` on gave way to `added` lines.
  struct Change {
    size_t first = 0;
    size_t removed = 0;
    size_t added = 0;
    bool isWhole = false;
  };

  Change apply(const Dump &dump);
  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  [[nodiscard]] std::string text() const;

private:
  [[nodiscard]] Change placeOf(const Dump &dump) const;

  std::vector<Line> lines_;
};

/// The whole program after the first `count` dumps.
std::string textAfter(std::span<const Dump> dumps, size_t count);

/// Whose work a dump shows. One that is made before a pass shows that of the pass before.
struct DumpCause {
  std::string pass; ///< In brackets where the log does not tell.
  std::string title;
};
std::vector<DumpCause> causesOf(std::span<const Dump> dumps);

/// The passes between two dumps, counted from 1, with no options, since headers have none. Passes
/// that the log does not show are not in it.
std::string pipelineBetween(std::span<const Dump> dumps, size_t from, size_t to);

} // namespace irscope::input
