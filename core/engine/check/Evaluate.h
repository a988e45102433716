#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

#include <stdexcept>

namespace irscope::interpreter {

/// Says, in words for the user, what in a request does not fit the program.
struct BadRequest : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Environment {
  const mlir::DialectRegistry &dialects;
  const EvaluationRequest &request;
  /// Gets the progress. It may be empty.
  protocol::Send send;
  /// What a fork calls before it runs native code, unless this process is confined already.
  void (*confine)() = nullptr;
};

// Each throws BadRequest. Only one thread may be in them at a time.
RunResult runStep(const Recording &recording, const Environment &environment);
/// Times the last step as native code.
RunTime timeResult(const Recording &recording, unsigned optimization, bool findsShares,
                   const Environment &environment);
CheckResult check(const Recording &recording, const Environment &environment);
/// Checks each recording that `next` gives against the input of `original`, which is run once.
/// `needed` has, for each, the step up to which even a large program must be checked.
void checkAgainstInput(const Recording &original, const std::function<Recording()> &next,
                       std::span<const StepIndex> needed,
                       const std::function<void(CheckResult)> &done,
                       const Environment &environment);
/// Compares the last steps of two sessions, which its sentences call A and B.
CheckResult compare(const Recording &a, const Recording &b, const Environment &environment);

} // namespace irscope::interpreter
