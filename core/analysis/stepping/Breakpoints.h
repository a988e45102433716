#pragma once

#include "analysis/bufferization/Ledger.h"
#include "session/Recording.h"

#include <set>

namespace irscope::analysis {

/// The steps at which a breakpoint stops, in order.
std::vector<StepIndex> hitsOf(const Trace &trace, const std::vector<Entry> &ledger,
                              const Breakpoint &breakpoint);

struct Hits {
  std::vector<Breakpoint> breakpoints;
  StepIndex searched = 0;       ///< How many steps the trace had.
  std::vector<size_t> counts;   ///< For each breakpoint.
  std::vector<StepIndex> steps; ///< Of those that are enabled, in order.
};
Hits hitsOf(const Trace &trace, const std::vector<Entry> &ledger,
            std::vector<Breakpoint> breakpoints);

/// What a recording has that a breakpoint of a kind could name.
std::set<std::string_view> namesToBreakOn(const Trace &trace, const std::vector<Entry> &ledger,
                                          BreakOn on);

} // namespace irscope::analysis
