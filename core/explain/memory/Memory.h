#pragma once

#include "analysis/memory/Memory.h"
#include "analysis/memory/Totals.h"

namespace irscope::explain {

/// What the estimate takes for granted, for showing beside it.
inline constexpr std::string_view kMemoryAssumptions =
    "A buffer is held from its allocation to its dealloc. One that nothing frees stays held, once "
    "for each time that it is allocated, and so does one on the stack until its function returns. "
    "A tensor counts until its last use. Of two branches the "
    "larger counts, a call adds its callee's peak, and arguments and constants do not count.";

/// "512 B", "1 KiB + 4 B × %n".
std::string textOf(const analysis::Footprint &footprint);
/// "1 copy, 2 allocations, peak 512 B".
std::string textOf(const analysis::Totals &totals);
/// "peak 309 MiB (9.2 MiB if each buffer were freed after its last use)".
std::string peakText(const analysis::Footprint &peak, const analysis::Footprint &least);

} // namespace irscope::explain
