#pragma once

#include "explain/stepping/Headline.h"

namespace irscope::explain {

/// For a run that a conversion ended: the illegal op, the patterns that were tried on it, and what
/// was rolled back. It begins with a space. Empty for other runs.
Sentence failedLegalization(const Trace &trace);
/// For the step that shows the end of a conversion.
Sentence titleOf(const Trace &trace, const ConversionRow &conversion);
Sentence sentenceFor(const Trace &trace, const ConversionRow &conversion);

} // namespace irscope::explain
