#pragma once

#include "session/Chunks.h"
#include "session/Evaluation.h"
#include "trace/Trace.h"

namespace irscope::session {

/// Returns one whole chunk.
std::string encode(const Evaluation &evaluation);

// Each of these takes a chunk's payload and throws FormatError.
Evaluation decodeEvaluation(std::string_view payload);
/// Also refuses steps, ops and values that `trace` does not hold.
Evaluation decodeEvaluation(std::string_view payload, const Trace &trace);

/// The whole chunks of `bytes`, with `evaluation` in place of the results they had.
std::string withEvaluation(std::string_view bytes, const Evaluation &evaluation);

} // namespace irscope::session
