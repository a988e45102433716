#pragma once

#include "query/Sentence.h"

namespace irscope::query {

/// The spelling of the command line's JSON.
std::string_view nameOf(HoistStop stop);
/// It stayed, with nothing holding it back.
bool hadNowhereToGo(const HoistRow &hoist);
/// Moves first, then what a loop held back, then what had nowhere to go.
std::vector<HoistRow> notableHoists(const Trace &trace);
/// The ops that the allocation left, innermost first.
std::vector<OpId> crossedBy(const Trace &trace, const HoistRow &hoist);
/// From where to where it went, and what stopped it.
Sentence explain(const Trace &trace, const HoistRow &hoist);

} // namespace irscope::query
