#pragma once

#include "logs/DumpLog.h"

#include <span>

namespace irscope::logs {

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

} // namespace irscope::logs
