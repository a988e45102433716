#pragma once

#include "session/Chunks.h"
#include "trace/Evaluation.h"
#include "trace/Trace.h"

namespace irscope::session {

/// All that the evaluator is given.
struct EvaluationOrder {
  EvaluationRequest request;
  std::string_view session;
  std::string_view reference; ///< Empty unless sessions are compared.
};

// Each of these returns one whole chunk.
std::string encode(const Evaluation &evaluation);
std::string encode(const EvaluationOrder &order);
std::string encode(const EvaluationProgress &progress);

// Each of these takes a chunk's payload and throws FormatError.
Evaluation decodeEvaluation(std::string_view payload);
/// Also refuses steps, ops and values that `trace` does not hold.
Evaluation decodeEvaluation(std::string_view payload, const Trace &trace);
/// The sessions point into `payload`.
EvaluationOrder decodeEvaluationOrder(std::string_view payload);
EvaluationProgress decodeEvaluationProgress(std::string_view payload);

/// The whole chunks of `bytes`, with `evaluation` in place of the results they had.
std::string withEvaluation(std::string_view bytes, const Evaluation &evaluation);

} // namespace irscope::session
