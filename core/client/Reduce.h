#pragma once

#include "client/Worker.h"
#include "explain/exports/BugReport.h"

#include <functional>
#include <stop_token>

namespace irscope::client {

struct ReduceOptions {
  double budgetSeconds = 600;
  /// How to run a program whose pipeline succeeded.
  EvaluationRequest evaluation;
  /// Gets what is being tried, in a line.
  std::function<void(const std::string &)> onProgress;
  /// Gets each case that is smaller than all before it.
  std::function<void(const explain::BugReport &)> onSmaller;
  std::stop_token stop;
};

/// Makes a small case that crashes, fails or miscompiles as the session's run does. Blocks. After a
/// stop or at the end of the budget it returns the best so far. Throws UserError if there is
/// nothing to reduce, or if it does not happen again.
explain::BugReport reduce(std::string_view session, const Recording &recording,
                          const WorkerOptions &worker, const ReduceOptions &options);

} // namespace irscope::client
