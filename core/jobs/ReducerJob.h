#pragma once

#include "jobs/Process.h"
#include "jobs/Request.h"
#include "trace/Trials.h"

namespace irscope::jobs {

struct TrialControl {
  std::function<void(const TrialReport &)> onReport;
  double seconds = 0; ///< 0 is no limit.
  std::stop_token stop;
};

/// Runs irscope-reduce with the limits and plugins of `own`, and blocks. Returns false if the time
/// limit, a stop or a crash of the worker cut the work short. Throws UserError.
bool runTrials(TrialOrder order, const Request &own, const TrialControl &control);

/// For a run whose last pass left IR that does not verify, the step after which it never does
/// again; 0 if that cannot be found.
StepIndex findInvalidStep(std::string session, const Request &request, const std::stop_token &stop);

/// Searches for pipelines near the recording's on which its input compiles with no cast left.
bool repairPipeline(const Recording &recording, const Request &own, const TrialControl &control);

} // namespace irscope::jobs
