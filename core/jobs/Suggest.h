#pragma once

#include "jobs/Request.h"
#include "tuning/Tweaks.h"

#include <functional>
#include <stop_token>

namespace irscope::jobs {

/// A change that was run and found to help.
struct Suggestion {
  std::string pipeline;
  tuning::Gain gain;
  tuning::Score score;
  /// Against the input: `Same` at least through bufferization and the last pass that was changed,
  /// or else `Unknown`. Its side effects are those that the unchanged pipeline does not have.
  CheckResult check;
};

/// A change that would have helped, had it kept what the program does.
struct Rejection {
  std::string change;
  std::string explanation;
};

struct SuggestOptions {
  double budgetSeconds = 120;
  /// Called before each run, with how many are done and what is tried next.
  std::function<void(size_t done, std::string_view what)> progress;
  std::stop_token stop;
};

struct Suggestions {
  std::vector<Suggestion> found; ///< Best first.
  std::vector<Rejection> rejected;
  size_t runs = 0;
  bool isComplete = true; ///< No limit and no cancel cut the search or a run short.
};

/// Makes the run again with the changes that its score points to, alone and then combined, with the
/// limits and plugins of `own`. Blocks. Throws UserError if
/// nothing can be run.
Suggestions suggest(const Recording &recording, const Request &own, const SuggestOptions &options);

} // namespace irscope::jobs
