#pragma once

#include "explain/stepping/Headline.h"

namespace irscope::explain {

/// What confinement kept a pass from doing, as a clause.
std::string_view describe(Denial denial);

/// For a crash or a limit, the lines for a terminal.
std::string describeAbort(const Outcome &outcome);

/// The same for the end of a worker's task, which has an `error` if it could not begin.
std::string whyAborted(const auto &end) {
  return end.error ? end.error->text() : describeAbort(end.outcome);
}

/// For a program that `--compiler` named, and that never answered.
std::string whyNoWorker(std::string_view compiler);
/// Follows the error of a second run that lacked the session's own tool.
std::string adviceOnCompiler(std::string_view recordedBy);
std::string adviceOnPlugins(std::string_view option, const std::vector<std::string> &plugins);
/// Follows a list of attempts from a second run that ended early.
std::string incompleteAttempts(const Outcome &second);

/// Why a second run of the session's passes gives no answer.
std::string describeDeparture(const Origin &first, const Origin &second, std::string_view pass);

/// What ended a run early: the pass, the op, and the diagnostic or the signal. Empty if nothing
/// did.
Headline failureOf(const Recording &recording);
/// The same, to show in place of the last step's headline. Nothing for other steps, or on success.
std::optional<Headline> failureAt(const Recording &recording, StepIndex step);

} // namespace irscope::explain
