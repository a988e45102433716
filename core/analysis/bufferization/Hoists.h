#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

/// The spelling of the command line's JSON.
std::string_view nameOf(HoistStop stop);
/// It stayed, with nothing holding it back.
bool hadNowhereToGo(const HoistRow &hoist);
/// The ops that the allocation left, innermost first.
std::vector<OpId> crossedBy(const Trace &trace, const HoistRow &hoist);

} // namespace irscope::analysis
