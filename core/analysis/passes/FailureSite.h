#pragma once

#include "session/Recording.h"

namespace irscope::analysis {

/// What is to blame for a run that ended early. Each part is empty where it is not known.
struct FailureSite {
  /// The step that broke the IR for good, or the one at which the error came. A crash finishes
  /// none.
  std::optional<StepIndex> step;
  OpId op{};
  std::string opName;
  std::string pass;
};

/// Nothing for a run that succeeded, was cancelled or was cut off.
std::optional<FailureSite> failureSiteOf(const Recording &recording);

} // namespace irscope::analysis
