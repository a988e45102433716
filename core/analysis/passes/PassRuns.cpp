#include "analysis/passes/PassRuns.h"

namespace irscope::analysis {

std::vector<PassRun> passRunsOf(const Trace &trace) {
  std::vector<PassRun> runs(1);
  const auto beginUpTo = [&](uint32_t last, StepIndex step) {
    for (auto id = static_cast<uint32_t>(runs.size()); id <= last; ++id)
      runs.push_back({PassId{id}, step, step});
  };
  for (StepIndex step = 1; step <= trace.stepCount(); ++step) {
    beginUpTo(raw(trace.step(step).pass), step - 1);
    for (PassId id = trace.step(step).pass; exists(id);) {
      runs[raw(id)].end = step;
      const PassId outer = trace.pass(id).outer;
      id = outer < id ? outer : PassId::None;
    }
  }
  beginUpTo(trace.passCount(), trace.stepCount());
  return runs;
}

} // namespace irscope::analysis
