#pragma once

#include "session/Playback.h"
#include "trace/Snapshot.h"

namespace irscope::analysis {

/// What can be tried on `op`: leaving out a copy, or hoisting an allocation that is in a loop.
/// For any other op, nothing.
WhatIf whatIfOn(const Snapshot &ir, OpId op);
/// Those on the ops that the playback ran, in that order.
std::vector<WhatIf> whatIfsOf(const Trace &trace, const Playback &playback);
/// The innermost loop around `op`, or None.
OpId loopAround(const Snapshot &ir, OpId op);

} // namespace irscope::analysis
