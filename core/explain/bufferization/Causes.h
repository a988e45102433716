#pragma once

#include "analysis/bufferization/Causes.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// Two or three words, as in "a later read".
std::string_view phraseFor(analysis::Cause cause);

/// What made it necessary, and then `scheduleBehind`.
Sentence sentenceFor(const Trace &trace, const analysis::Reason &reason);
Sentence directCauseOf(const Trace &trace, const analysis::Reason &reason);
/// With a space before it; empty unless an op of a schedule made the op that is to blame.
Sentence scheduleBehind(const Trace &trace, const analysis::Reason &reason);

} // namespace irscope::explain
