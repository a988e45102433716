#pragma once

#include "query/Findings.h"
#include "query/Ledger.h"

namespace irscope::query {

/// All that a run decided, with its reasons, as Markdown for a bug tracker.
std::string markdownReport(const Recording &recording);

/// What only a change to the input can fix, costliest first. None of it has been tried.
std::vector<Sentence> adviceFor(const Trace &trace, const std::vector<Entry> &ledger);
/// What the last step costs, in a sentence or two.
std::string totalsText(const Recording &recording);

} // namespace irscope::query
