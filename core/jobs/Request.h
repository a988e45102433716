#pragma once

#include "trace/Recording.h"

namespace irscope::jobs {

/// The defaults are far above what real models need.
struct Limits {
  uint32_t inputMegabytes = 1024;
  uint32_t nesting = 1000;
  uint32_t steps = 20'000'000;
  uint32_t memoryMegabytes = 16384;
  double seconds = 3600;
};

/// What to record.
struct Request {
  Origin origin;
  Limits limits;
  bool audit = false;
};

/// For the run that `origin` tells of, with the limits and plugins of `own`: a session never makes
/// code load.
Request requestLike(const Origin &origin, const Request &own);
/// Takes one of the pipelines that `text` names, counted from 1. Throws UserError.
void takeRunLine(std::string_view text, uint32_t number, Origin &origin);

/// Which stretch of a file to take.
struct Selection {
  uint32_t part = 0; ///< From 1, of a file with `// -----` lines; 0 for all of it.
  uint32_t dump = 0; ///< From 1, of a log.
  bool upgrade = false;
};

/// The text to compile, at its own line numbers. Throws UserError.
std::string select(std::string text, const Selection &selection);

/// The session for a log of IR dumps, or null for other text.
std::optional<std::string> sessionOfLog(const Origin &log);

} // namespace irscope::jobs
