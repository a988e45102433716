#pragma once

#include "session/Chunks.h"
#include "trace/Recording.h"

namespace irscope::session {

// Each of these returns one whole chunk.
std::string encode(const Origin &origin);
std::string encode(const Outcome &outcome);
std::string encode(const Annotations &annotations);

// Each of these takes a chunk's payload and throws FormatError.
Origin decodeOrigin(std::string_view payload);
Outcome decodeOutcome(std::string_view payload);
Annotations decodeAnnotations(std::string_view payload);

} // namespace irscope::session
