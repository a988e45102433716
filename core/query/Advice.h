#pragma once

#include "query/Ledger.h"

namespace irscope::query {

/// What only a change to the input can fix, costliest first. None of it has been tried.
std::vector<Sentence> adviceFor(const Trace &trace, const std::vector<Entry> &ledger);

} // namespace irscope::query
