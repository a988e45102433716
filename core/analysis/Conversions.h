#pragma once

#include "analysis/PassRuns.h"
#include "trace/Snapshot.h"

// Dialect conversions, and what they leave behind.

namespace irscope::analysis {

/// The ops that a conversion has replaced or erased by some step. MLIR takes them out only when it
/// ends.
class Superseded {
public:
  Superseded() = default;
  explicit Superseded(const Snapshot &ir);

  /// Also for an op inside such an op.
  [[nodiscard]] bool has(const Snapshot &ir, OpId op) const;

private:
  std::vector<bool> ops_;
};

/// The conversion whose end `step` shows, or null.
const ConversionRow *conversionEndedBy(const Trace &trace, StepIndex step);
/// Whether it failed, and MLIR then took back the ops that its steps had made.
bool wasRolledBack(const Trace &trace, const ConversionRow &conversion);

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

  Cause cause{};
  std::vector<OpId> keepers;
  StepIndex madeAt = 0;
};
LeftoverCast leftoverCast(const Snapshot &ir, OpId cast, const std::vector<PassRun> &runs);

} // namespace irscope::analysis
