#pragma once

#include "trace/Trace.h"

// The steps of the transform interpreter.

namespace irscope::analysis {

/// Null for a step of no schedule.
const TransformRow *transformAt(const Trace &trace, StepIndex step);

/// The op of a schedule that last made `op`, or what that came from, other than by a clean-up.
/// Null if there is none.
const TransformRow *transformBehind(const Trace &trace, OpId op);

/// An operand or a result of an op of a schedule.
struct Handle {
  bool isResult = false;
  uint32_t number = 0;
  ValueId value{};
  uint32_t count = 0;
  /// The first few of the `count` things that it points at.
  std::vector<HandleRow> payload;
  StringId name{}; ///< If it is not part of the IR.
};
/// The operands as they were when the op began, and its results if it ended with this step.
std::vector<Handle> handlesOf(const Trace &trace, const TransformRow &transform);

/// Whether this op is where a failure began that an op around it did not pass on.
bool isSilenced(const Trace &trace, const TransformRow &transform);

/// A match that never found an op.
struct EmptyMatch {
  const TransformRow *match = nullptr;
  /// The last op of a wanted name that was erased before it, or None.
  OpId gone{};
};
std::vector<EmptyMatch> emptyMatchesOf(const Trace &trace);

} // namespace irscope::analysis
