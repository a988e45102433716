#pragma once

#include "analysis/bufferization/Hoists.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// From where to where it went, and what stopped it.
Sentence sentenceFor(const Trace &trace, const HoistRow &hoist);

} // namespace irscope::explain
