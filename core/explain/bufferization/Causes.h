#pragma once

#include "analysis/bufferization/Causes.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// Two or three words, as in "a later read".
std::string_view phraseFor(analysis::Cause cause);

Sentence sentenceFor(const Trace &trace, const analysis::Reason &reason);

} // namespace irscope::explain
