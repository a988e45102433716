#pragma once

#include "query/Ledger.h"
#include "trace/Recording.h"

namespace irscope::query {

/// All that a run decided, with its reasons, as Markdown for a bug tracker.
std::string markdownReport(const Recording &recording);

/// What the last step costs, in a sentence or two.
std::string totalsText(const Recording &recording, const std::vector<Entry> &ledger);

} // namespace irscope::query
