#pragma once

#include "trace/Snapshot.h"

namespace irscope::analysis {

/// Why a cast between the two sides of a conversion is still there.
struct LeftoverCast {
  enum class Cause : uint8_t {
    Unused,
    Cancels,  ///< `keepers` is the cast that undoes it, or that it undoes.
    Users,    ///< `keepers` were not converted, and take its result.
    Definer,  ///< `keepers` was not converted, and gives its operand.
    Branches, ///< `keepers` were not converted, and give its operand as a block's argument.
    FromInput ///< No conversion made it. `keepers` take its result.
  };

  OpId op{};
  Cause cause{};
  std::vector<OpId> keepers;
  StepIndex madeAt = 0;
};

std::vector<LeftoverCast> leftoverCastsOf(const Snapshot &ir);

} // namespace irscope::analysis
