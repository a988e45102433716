#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

/// Something that happened to an op, or to one that it came from or became.
struct Event {
  StepIndex step = 0;
  OpId op{};
  /// "source", "in-place", "out-of-place", "inserted", "modified", "moved", "replaced", "fused" or
  /// "erased".
  std::string_view kind;
  OpId into{}; ///< For "fused".
};

/// From the source lines to the final IR, oldest first.
std::vector<Event> historyOf(const Trace &trace, OpId op);

} // namespace irscope::analysis
