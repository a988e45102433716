#pragma once

#include "analysis/passes/Schedules.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// "transform.structured.match on line 12".
Sentence::Piece placeOf(const Trace &trace, const TransformRow &transform);
/// For the step with which it ends.
Sentence titleOf(const Trace &trace, const TransformRow &transform);
/// Its line of the schedule, its failure, and what its handles point at.
Sentence sentenceFor(const Trace &trace, const TransformRow &transform);
/// Empty unless it failed silenceably.
Sentence failureOf(const Trace &trace, const TransformRow &transform);
/// "%matmul", or "operand 0" if its name is not known.
Sentence::Piece nameOf(const Trace &trace, const analysis::Handle &handle);

} // namespace irscope::explain
