#pragma once

#include "session/Chunks.h"
#include "session/Playback.h"
#include "trace/Trace.h"

namespace irscope::session {

// Returns one whole chunk.
std::string encode(const Playback &playback);

// Each of these takes a chunk's payload and throws FormatError.
Playback decodePlayback(std::string_view payload);
/// Also refuses steps, ops and values that `trace` does not hold.
Playback decodePlayback(std::string_view payload, const Trace &trace);

/// Those that the session of `trace` holds. Throws FormatError.
Playbacks playbacksIn(std::string_view bytes, const Trace &trace);
/// The whole chunks of `bytes`, with `playbacks` in place of those they had.
std::string withPlaybacks(std::string_view bytes, const Playbacks &playbacks);

} // namespace irscope::session
