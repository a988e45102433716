#pragma once

#include "trace/Recording.h"

namespace irscope::input {
struct Offer;
}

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
  bool verifiesEach = true;
  /// Run after the pipeline. Only whether it fails is recorded.
  std::string unrecordedPipeline;
  std::string question; ///< A spelled Question, or empty.
};

/// For the run that `origin` tells of, with the limits and plugins of `own`: a session never makes
/// code load.
Request requestLike(const Origin &origin, const Request &own);
/// One of the pipelines that `text`, the file at `path`, names, counted from 1. Throws UserError.
input::Offer runLineOf(std::string_view text, const std::string &path, uint32_t number);
/// Throws UserError for one with a flag that a recording cannot honour.
void takeOffer(const input::Offer &offer, Request &request);
/// Throws UserError.
[[noreturn]] void refuseFlag(std::string_view flag);

/// Which stretch of a file to take.
struct Selection {
  uint32_t part = 0; ///< From 1, of a file with `// -----` lines; 0 for all of it.
  uint32_t dump = 0; ///< From 1, of a log.
  bool upgrade = false;
  uint32_t toDump = 0; ///< The passes are those that the log shows from `dump` to this one.
};

/// The text to compile, at its own line numbers. Throws UserError.
std::string select(std::string text, const Selection &selection);

/// Makes the input of `origin` from a file's text, and tells a log from IR. A single dump is IR if
/// `hasChosenPasses`. Throws UserError.
void takeInput(std::string text, const Selection &selection, bool hasChosenPasses, Origin &origin);

} // namespace irscope::jobs
