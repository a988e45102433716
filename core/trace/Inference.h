#pragma once

#include "trace/Trace.h"

namespace irscope {

/// Whether its steps are the dumps of a log, so that which op continues which is inferred.
inline bool isFromLog(const Trace &trace) {
  return std::ranges::count(trace.rowsAt<FallbackRow>(0), Fallback::MatchedDumps,
                            &FallbackRow::fallback) > 0;
}

} // namespace irscope
