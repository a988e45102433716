#pragma once

#include "session/Override.h"
#include "support/StackFrame.h"

#include <optional>
#include <vector>

namespace irscope {

/// Has the recorder take the C++ stack of one step.
struct StackQuestion {
  RewriteSite site;
  /// For the call that made an op: which of the step's new ops, from 0.
  std::optional<uint32_t> newOp;
  /// For a debugger: the `event` of an earlier answer, at which to stop, and the frame whose
  /// function the debugger should then run to.
  std::optional<uint32_t> stopsAt;
  StackFrame destination;
};

struct StepStack {
  /// Innermost first, and without irscope's own.
  std::vector<StackFrame> frames;
  /// Counts the tries and changes at the site, up to where the step's rewrite begins.
  uint32_t event = 0;
};

} // namespace irscope
