#pragma once

#include "analysis/bufferization/Ledger.h"
#include "explain/bufferization/Causes.h"

namespace irscope::explain {

/// For an op that is not in the final IR: "lowered" or "removed".
inline std::string_view fateOf(const analysis::Entry &entry) {
  return entry.survives ? "lowered" : "removed";
}
/// "%t → %t_copy".
Sentence operandsOf(const Trace &trace, const analysis::Entry &entry);
/// "256 B", or "32 B × 4" for what runs four times.
std::string costText(const analysis::Entry &entry);
/// "Costs 256 B, once per call."
Sentence costOf(const analysis::Quantity &bytes, const analysis::Quantity &runs);

} // namespace irscope::explain
