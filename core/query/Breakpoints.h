#pragma once

#include "query/Ledger.h"
#include "trace/Recording.h"

namespace irscope::query {

/// The steps at which a breakpoint stops, in order.
std::vector<StepIndex> hitsOf(const Trace &trace, const std::vector<Entry> &ledger,
                              const Breakpoint &breakpoint);
/// "op memref.copy", "%a changes".
Sentence describe(const Trace &trace, const Breakpoint &breakpoint);

} // namespace irscope::query
