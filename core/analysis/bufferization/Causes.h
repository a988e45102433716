#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

enum class Cause : uint8_t {
  Conflict,
  NotWritable,
  ParallelRegion,
  CopyBeforeWrite,
  NewTensor,
  OpSemantics,
  LayoutMismatch,
  CallBoundary,
  Ownership,
  FromInput,
  Overridden,
  Scratch,
  Unknown,
};

/// The spelling of the command line's JSON.
std::string_view nameOf(Cause cause);

/// Why the pipeline made an allocation, a copy or a cast.
struct Reason {
  Cause cause = Cause::Unknown;
  /// The step that made it necessary: a decision, a fold, or the rewrite of `origin`.
  StepIndex step = 0;
  OpId origin{};
  /// The op that first stood for it. Later passes may have made it anew.
  OpId first{};
};

Reason reasonFor(const Trace &trace, OpId op);

} // namespace irscope::analysis
