#pragma once

#include "query/Sentence.h"

namespace irscope::query {

/// The decision that `step` took, or whose copy it inserted; else null.
const DecisionRow *decisionAt(const Trace &trace, StepIndex step);
/// Why the operand is in place or is not.
Sentence explain(const Trace &trace, const DecisionRow &decision);
/// "in-place", "conflict", "not-writable", "parallel-region" or "unknown".
std::string_view nameOf(Placement placement);

} // namespace irscope::query
