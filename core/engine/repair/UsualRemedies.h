#pragma once

#include "repair/Plan.h"
#include "repair/Probes.h"

namespace irscope::repair {

/// The plans with one more change than `plan` that need no survey: the usual lowering for an op
/// that `trial` left, at each place where that op exists, and a lowering moved into its usual
/// order.
std::vector<Plan> usualRemediesFor(const Plan &plan, const PassesTrial &trial);

} // namespace irscope::repair
