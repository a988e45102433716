#pragma once

#include "trace/Recording.h"

#include <functional>

namespace irscope::evaluate {

/// Says, in words for the user, what in a request does not fit the program.
struct BadRequest : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Progress = std::function<void(const EvaluationProgress &)>;

// Each throws BadRequest. Only one thread may be in them at a time.

RunResult runStep(const Recording &recording, const EvaluationRequest &request,
                  const Progress &progress = {});
CheckResult check(const Recording &recording, const EvaluationRequest &request,
                  const Progress &progress = {});
/// Checks each recording that `next` gives against the input of `original`, which is run once.
void checkAgainstInput(const Recording &original, const EvaluationRequest &request,
                       const std::function<std::optional<Recording>()> &next,
                       const std::function<void(CheckResult)> &done, const Progress &progress = {});
/// Compares the last steps of two sessions, which its sentences call A and B.
CheckResult compare(const Recording &a, const Recording &b, const EvaluationRequest &request,
                    const Progress &progress = {});

} // namespace irscope::evaluate
