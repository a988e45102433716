#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

/// Where one run of a pass stands among the steps, with the runs that it started.
struct PassRun {
  PassId id{};
  StepIndex start = 0; ///< The last step before it.
  StepIndex end = 0;

  [[nodiscard]] bool isIdle() const { return start == end; }
  [[nodiscard]] bool has(StepIndex step) const { return start < step && step <= end; }
};

/// By id; the first stands for None. It reads every step.
std::vector<PassRun> passRunsOf(const Trace &trace);

} // namespace irscope::analysis
