#pragma once

#include "trace/Snapshot.h"

namespace irscope::analysis {

/// What became of one `to_buffer(to_tensor(x))`.
struct Materialization {
  enum class Outcome : uint8_t { Nothing, Cast, Copy };

  StepIndex step = 0;
  OpId op{};
  Outcome outcome{};
  ValueId source{};
  TypeId from{};
  TypeId to{};
};

/// Whether the step folds such a pair. One that is in the input is folded as its op is bufferized.
bool foldsMaterialization(const Trace &trace, StepIndex step);
/// For a step that folds one.
Materialization materializationAt(const Trace &trace, StepIndex step);
/// "nothing", "cast" or "copy".
std::string_view nameOf(Materialization::Outcome outcome);

} // namespace irscope::analysis
