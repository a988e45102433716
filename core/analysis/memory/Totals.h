#pragma once

#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Footprint.h"

namespace irscope::analysis {

/// The copies and allocations of one step, the input's own and the lowered ones included.
struct Counts {
  uint32_t copies = 0;
  uint32_t allocations = 0;
  /// False where ops of unknown dialects may hide all copies and allocations.
  bool areKnown = true;
};
Counts countsOf(const Snapshot &ir, const std::vector<Site> &sites);

struct Totals : Counts {
  Footprint copied; ///< Each copy once, however often it runs.
  Footprint peak;
  Footprint leastPeak;
};
Totals totalsOf(const Snapshot &ir);

struct CostSample {
  StepIndex step = 0;
  Totals totals;
};
/// The totals over the steps: at each step that changed a count, or at as many as can be afforded.
std::vector<CostSample> costCurve(const Trace &trace);

} // namespace irscope::analysis
