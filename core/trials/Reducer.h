#pragma once

#include "trace/Trials.h"

#include <functional>

namespace irscope::trials {

/// Whether a case gives the wrong result that is being reduced, within so many seconds. It is
/// called in a child, and may crash.
using WrongResultTest = std::function<bool(const TestCase &, double seconds)>;
using Reporter = std::function<void(const TrialReport &)>;

/// Shrinks the first of the order's cases that shows its symptom, and reports each smaller one. It
/// reports none if no case shows it. Throws Refused.
void reduce(const TrialOrder &order, const WrongResultTest &isWrong, const Reporter &report);

} // namespace irscope::trials
