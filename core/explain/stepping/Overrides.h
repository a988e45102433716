#pragma once

#include "explain/Sentence.h"
#include "session/Recording.h"

namespace irscope::explain {

/// "skip", "skip-pattern", "skip-pass" or "flip".
std::string_view nameOfKind(const Override &given);
/// As in "Skip DivToShift on arith.divsi on line 14".
std::string describe(const Override &given);
/// How MLIR can be made to do the same with no irscope; empty if no way is known.
std::string stockWayOf(const Recording &recording, size_t index);
/// What the override at `index` is, where it took effect, and its stock way.
Sentence sentenceForOverride(const Recording &recording, size_t index);

std::string whyNotSkipped(const Trace &trace, StepIndex step);
std::string whyNotFlipped(const Trace &trace, StepIndex step);
/// For an override that a run never came to use.
std::string whyUnused(const Override &given);
/// For a command whose result is meant for mlir-opt.
std::string whyNotForMlirOpt(std::string_view what);

/// What to add to a verdict when the run is right without its overrides.
std::string blameOverrides(const Recording &recording);
/// What to add to a verdict, once `fork` has been checked. Its last override undoes `step`.
std::string describeExperiment(const Trace &trace, const CheckResult &check, StepIndex step,
                               const Recording &fork, bool cures);

} // namespace irscope::explain
