#pragma once

#include "evaluate/check/Evaluate.h"
#include "trace/Playback.h"

namespace irscope::evaluate {

/// Runs one function op by op. Of `limits` it takes the seed, the plugins, the time and the memory.
/// Throws BadRequest.
Playback play(const Recording &recording, const PlayRequest &request,
              const EvaluationRequest &limits, const Progress &progress = {});

} // namespace irscope::evaluate
