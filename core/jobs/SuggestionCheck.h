#pragma once

#include "jobs/EvaluateJob.h"
#include "trace/Recording.h"

namespace irscope::jobs {

/// The last step of `changed` that its check must reach: that of bufferization, or of the last pass
/// in which its pipeline departs from that of `base`.
StepIndex lastStepToCheck(const Trace &base, const Trace &changed);

/// Checks the run of a changed pipeline against its input. It counts as `Same` if it agrees through
/// step `needed`, whatever cannot be run after that. Blocks.
CheckResult checkChange(std::string_view session, StepIndex needed, EvaluationRequest request,
                        const std::stop_token &stop);

} // namespace irscope::jobs
