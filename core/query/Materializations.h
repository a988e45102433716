#pragma once

#include "query/Sentence.h"
#include "trace/Snapshot.h"

namespace irscope::query {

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

/// For a step of kind `materialization`.
Materialization materializationAt(const Trace &trace, StepIndex step);
/// "nothing", "cast" or "copy".
std::string_view nameOf(Materialization::Outcome outcome);
Sentence explain(const Trace &trace, const Materialization &fold);
/// For a `to_buffer` or `to_tensor` that has no partner to fold with.
Sentence explainLeftover(const Snapshot &ir, OpId op);

/// "the layout (identity against strided<[?], offset: ?>)".
Sentence differenceOf(const Trace &trace, TypeId first, TypeId second);

} // namespace irscope::query
