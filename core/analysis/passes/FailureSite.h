#pragma once

#include "session/Recording.h"

namespace irscope::analysis {

/// What is to blame for a run that ended early. Each part is empty where it is not known.
struct FailureSite {
  /// What an earlier step did that led to a crash or a hang.
  enum class Cause : uint8_t { None, NullOperand, SelfUse, Cycle };

  /// The step that broke the IR for good, or the one at which the error came. A crash finishes
  /// none, but may have a `cause`.
  std::optional<StepIndex> step;
  OpId op{};
  std::string opName;
  std::string pass;
  Cause cause = Cause::None;
  OpId broken{}; ///< The op with the null operand, or that uses itself.
};

/// Nothing for a run that succeeded, was cancelled or was cut off.
std::optional<FailureSite> failureSiteOf(const Recording &recording);

} // namespace irscope::analysis
