#pragma once

#include "client/Worker.h"
#include "session/Playback.h"

#include <QString>

#include <functional>
#include <stop_token>

// These have the worker run the IR of a session, and block. A limit, a stop or a crash gives
// `unknown` and says why. They throw UserError if there is no worker, or if the request names a
// function, a step or an argument that does not fit. session::withEvaluation saves results.

namespace irscope::client {

struct EvaluateControl {
  WorkerOptions worker;
  /// As in "Running @main after step 12".
  std::function<void(const std::string &)> onProgress;
  std::stop_token stop;
};

struct SessionToCheck {
  std::string_view session;
  /// It counts as `Same` if it agrees through this step, whatever cannot be run after that.
  StepIndex needed = 0;
};

/// Whether the last step of each session behaves as the input of `original` does, which is run only
/// once. `done` gets the results in turn. If the worker ends early, the session that it was at gets
/// `unknown`, and the later ones nothing.
void checkAgainstInput(std::string_view original, std::span<const SessionToCheck> sessions,
                       const EvaluationRequest &request, const EvaluateControl &control,
                       const std::function<void(CheckResult)> &done);

/// Runs the IR after `request.step`. With `request.previews`, it keeps what each value held.
RunResult runStep(std::string_view session, EvaluationRequest request = {},
                  const EvaluateControl &control = {});

/// Whether the IR after `request.step` behaves as that after `request.referenceStep` does; by
/// default, the result as the input. With `request.previews`, `before` and `after` have previews.
CheckResult checkSession(std::string_view session, EvaluationRequest request = {},
                         const EvaluateControl &control = {});

/// Whether the last step of `session` behaves as the last of `reference` does. It blames no step.
/// The ids in `before` are those of `reference`, so the result belongs in neither session.
CheckResult compareSessions(std::string_view reference, std::string_view session,
                            EvaluationRequest request = {}, const EvaluateControl &control = {});

/// Runs one function op by op, for the memory picture. Of `limits` it takes the seed,
/// the memory and up to ten seconds. session::withPlaybacks saves the result.
Playback play(std::string_view session, const PlayRequest &request, EvaluationRequest limits = {},
              const EvaluateControl &control = {});

} // namespace irscope::client
