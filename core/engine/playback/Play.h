#pragma once

#include "check/Evaluate.h"
#include "session/Playback.h"

namespace irscope::interpreter {

/// Runs one function op by op. Of `limits` it takes the seed, the plugins, the time and the memory.
/// Throws BadRequest.
Playback play(const Recording &recording, const PlayRequest &request,
              const Environment &environment);

} // namespace irscope::interpreter
