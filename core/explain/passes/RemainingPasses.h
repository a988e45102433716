#pragma once

#include "session/Recording.h"

namespace irscope::explain {

/// The pipeline that takes the IR of `step` on to the end. A pass that is under way runs again,
/// unless it is a schedule, which cannot go on from its middle.
std::string pipelineAfter(const Recording &recording, StepIndex step);

} // namespace irscope::explain
