#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

/// The decision that `step` took, or whose copy it inserted; else null.
const DecisionRow *decisionAt(const Trace &trace, StepIndex step);
/// "in-place", "conflict", "not-writable", "parallel-region" or "unknown".
std::string_view nameOf(Placement placement);
/// Whether an argument of a function was not written only because functions were not bufferized.
bool lacksFunctionBoundaries(const Trace &trace, const DecisionRow &decision);

/// Folds and erasures, which mostly tidy up after the rewrite before them.
inline bool isCleanUp(StepKind kind) { return kind == StepKind::Fold || kind == StepKind::Erase; }

/// An op that a step's explanation is about, though the step may not change it.
struct Mention {
  enum class Role : uint8_t { Definition, Write, Read, Subject };
  OpId op{};
  Role role{};
};
std::vector<Mention> mentionsAt(const Trace &trace, StepIndex step);

} // namespace irscope::analysis
