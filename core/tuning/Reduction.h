#pragma once

#include "trace/Trials.h"

// What a recording gives a reduction to go on, and what counts as failing in the same way.

namespace irscope::tuning {

/// For a run that failed or crashed. Its cases go from the IR before the guilty pass with that pass
/// alone, to the input with the whole pipeline.
TrialOrder orderToReduce(const Recording &recording);
/// For a run whose check found a difference with `request`.
TrialOrder orderToReduce(const Recording &recording, const CheckResult &check,
                         const EvaluationRequest &request);

EvaluationRequest requestFor(const Entrance &entrance);
/// Whether the rewrite that was guilty of a wrong result still happens.
bool hasGuiltyStep(const Trace &trace, const Symptom &symptom);
/// Whether a program that is well defined goes wrong in that way.
bool shows(const CheckResult &check, const Symptom &symptom, const Entrance &entrance);
/// Whether a run ended in that error or crash.
bool shows(const Outcome &outcome, const Symptom &symptom);

} // namespace irscope::tuning
