#pragma once

#include "explain/Headline.h"

namespace irscope::explain {

/// What ended a run early: the pass, the op, and the diagnostic or the signal. Empty if nothing
/// did.
Headline failureOf(const Recording &recording);
/// The same, for the last step of a run that ended early. It takes that step's headline.
std::optional<Headline> failureAt(const Recording &recording, StepIndex step);

} // namespace irscope::explain
