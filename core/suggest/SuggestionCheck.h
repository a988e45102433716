#pragma once

#include "client/Evaluate.h"
#include "session/Recording.h"

namespace irscope::suggest {

/// The last step of `changed` that its check must reach: that of bufferization, or of the last pass
/// in which its pipeline departs from that of `base`.
StepIndex lastStepToCheck(const Recording &base, const Recording &changed);

using client::SessionToCheck;

/// Checks changed runs against the input of `original`, in two workers at a time, and gives `done`
/// each result in turn. All of them together take `request.seconds` at most. Blocks.
void checkChanges(std::string_view original, std::span<const SessionToCheck> sessions,
                  const EvaluationRequest &request, const client::WorkerOptions &worker,
                  const std::stop_token &stop,
                  const std::function<void(size_t, CheckResult)> &done);

} // namespace irscope::suggest
