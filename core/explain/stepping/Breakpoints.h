#pragma once

#include "analysis/stepping/Breakpoints.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// "Op memref.copy", "When %a changes".
Sentence describe(const Trace &trace, const Breakpoint &breakpoint);

} // namespace irscope::explain
