#pragma once

#include "analysis/bufferization/Boundaries.h"
#include "explain/Sentence.h"

namespace irscope::explain {

Sentence sentenceFor(const Trace &trace, const analysis::Boundary &boundary);

} // namespace irscope::explain
