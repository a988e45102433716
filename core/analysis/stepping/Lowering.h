#pragma once

#include "analysis/stepping/Listing.h"

namespace irscope::analysis {

/// A linalg op, and its loops as they stand after their clean-ups.
class Lowering {
public:
  /// `step` lowered the op, and `end` is the last step of that pass.
  Lowering(const Trace &trace, StepIndex step, StepIndex end);

  [[nodiscard]] OpId op() const { return op_; }
  [[nodiscard]] Snapshot before() const { return {after_.trace(), step_ - 1}; }
  [[nodiscard]] const Snapshot &after() const { return after_; }
  /// One for each dimension, outermost first.
  [[nodiscard]] const std::vector<LoopRow> &loops() const { return loops_; }

  /// The dimension of which `value` is the counter, the `linalg.index`, or in `user` the bound.
  [[nodiscard]] std::optional<uint32_t> dimensionOf(ValueId value, OpId user) const;
  /// The op beside what it became, without the constants.
  [[nodiscard]] std::vector<Row> listing() const;

  struct Access {
    OpId op{};
    ValueId buffer{};
    bool writes = false;
  };
  /// The loads and stores in the loops, in the order of the text.
  [[nodiscard]] std::vector<Access> accesses() const;

private:
  StepIndex step_;
  Snapshot after_;
  OpId op_;
  std::vector<LoopRow> loops_;
  std::vector<ValueId> upperBounds_;
  /// The outermost ops that are left of those that the step made, in the order of the text.
  std::vector<OpId> made_;
};

} // namespace irscope::analysis
