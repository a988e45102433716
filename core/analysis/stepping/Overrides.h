#pragma once

#include "session/Override.h"
#include "trace/Snapshot.h"

namespace irscope::analysis {

RewriteSite siteOf(const Trace &trace, StepIndex step);

/// Whether the pipeline can run on without the step.
bool isOptional(const Trace &trace, StepIndex step);
/// Leaves out the rewrite of `step`. Where a pass rewrites by hand, that is the pass's run on its
/// op. Nothing for a step that is not optional.
std::optional<Override> skipOf(const Trace &trace, StepIndex step);
/// Leaves out the run of the pass that took `step`.
Override skipOfPass(const Trace &trace, StepIndex step);
/// The same rewrite or pass, wherever it would apply.
Override everywhere(const Override &once);
/// Turns around the decision that `step` took, or whose copy it inserted. Nothing if it has none,
/// or if the op allows no choice.
std::optional<Override> flipOf(const Trace &trace, StepIndex step);

/// Where the override at `index` first took effect, or null.
const OverrideRow *useOf(const Trace &trace, size_t index);

/// The earlier steps that may have set up what `step` got wrong, the likeliest first: those that
/// moved the ops whose values its op takes, and the decisions to write those values in place.
std::vector<StepIndex> stepsLeadingTo(const Trace &trace, StepIndex step);

} // namespace irscope::analysis
