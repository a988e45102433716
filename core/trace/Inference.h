#pragma once

#include "trace/Trace.h"

namespace irscope {

inline constexpr Fallback kMatchedDumps{3};

/// Whether its steps are the dumps of a log, so that which op continues which is inferred.
inline bool isFromLog(const Trace &trace) {
  return trace.isLog() || std::ranges::count(trace.rowsAt<FallbackRow>(0), kMatchedDumps,
                                             &FallbackRow::fallback) > 0;
}

} // namespace irscope
