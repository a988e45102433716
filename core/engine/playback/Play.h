#pragma once

#include "check/Evaluate.h"
#include "session/Playback.h"

namespace irscope::interpreter {

/// Runs one function op by op. Of the environment's request it takes the seed and the limits.
/// Throws BadRequest.
Playback play(const Recording &recording, const PlayRequest &request,
              const Environment &environment);

} // namespace irscope::interpreter
