#pragma once

#include "analysis/bufferization/Decisions.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// Why the operand is in place or is not.
Sentence sentenceFor(const Trace &trace, const DecisionRow &decision);

} // namespace irscope::explain
