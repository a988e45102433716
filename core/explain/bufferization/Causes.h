#pragma once

#include "analysis/bufferization/Causes.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// Two or three words, as in "a later read".
std::string_view phraseFor(analysis::Cause cause);

/// `directCauseOf`, and then `scheduleBehind`.
Sentence sentenceFor(const Trace &trace, const analysis::Reason &reason);
/// What made the allocation, the copy or the cast necessary.
Sentence directCauseOf(const Trace &trace, const analysis::Reason &reason);
/// With a space before it; empty unless an op of a schedule made the op that is to blame.
Sentence scheduleBehind(const Trace &trace, const analysis::Reason &reason);

} // namespace irscope::explain
