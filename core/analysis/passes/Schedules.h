#pragma once

#include "trace/Trace.h"

// The steps of the transform interpreter.

namespace irscope::analysis {

/// Null for a step of no schedule.
const TransformRow *transformAt(const Trace &trace, StepIndex step);

/// An operand or a result of an op of a schedule.
struct Handle {
  bool isResult = false;
  uint32_t number = 0;
  ValueId value{};
  uint32_t count = 0;
  /// The first few of the `count` things that it points at.
  std::vector<HandleRow> payload;
};
/// The operands as they were when the op began, and its results if it ended with this step.
std::vector<Handle> handlesOf(const Trace &trace, const TransformRow &transform);

/// Whether this op is where a failure began that an op around it did not pass on.
bool isSilenced(const Trace &trace, const TransformRow &transform);

} // namespace irscope::analysis
