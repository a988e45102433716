#pragma once

#include "analysis/provenance/History.h"
#include "explain/Sentence.h"

namespace irscope::explain {

Sentence describe(const Trace &trace, const analysis::Event &event);

/// The answer to "why?" for any op: the cause of a copy, or else the step that made it.
Sentence whyIsItHere(const Trace &trace, OpId op);

} // namespace irscope::explain
