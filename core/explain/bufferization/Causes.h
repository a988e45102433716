#pragma once

#include "analysis/bufferization/Causes.h"
#include "explain/Sentence.h"

namespace irscope::explain {

Sentence sentenceFor(const Trace &trace, const analysis::Reason &reason);

} // namespace irscope::explain
