#pragma once

#include "analysis/passes/RunTimes.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// `message` says how a run of the function ended; it is empty if the function did not compile.
std::string whyNotTimed(std::string_view function, std::string_view message);

/// How long a call takes, how that was measured, and how much of it is copying.
std::string summaryOf(const analysis::AttributedTime &time);
/// That, the costliest ops, and the share of each root cause.
std::string textOf(const Trace &trace, const analysis::AttributedTime &time);

/// Whether a changed program is faster than the original, by more than the spread.
std::string compareTimes(const RunTime &original, const RunTime &changed, bool hasFewerCopies);

} // namespace irscope::explain
