#pragma once

#include "analysis/Ledger.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// What only a change to the input can fix, costliest first. None of it has been tried.
std::vector<Sentence> adviceFor(const Trace &trace, const std::vector<analysis::Entry> &ledger);

} // namespace irscope::explain
