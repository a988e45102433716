#pragma once

#include "trace/Snapshot.h"

// The steps of a dialect conversion.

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

} // namespace irscope::analysis
