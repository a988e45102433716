#pragma once

#include "trace/Trace.h"

#include <optional>

namespace irscope::analysis {

/// What One-Shot Analysis holds about a function's tensor arguments and results.
struct Boundary {
  struct Pair {
    uint32_t result = 0;
    uint32_t argument = 0;
  };

  OpId function{};
  StepIndex step = 0;
  bool isAssumed = false; ///< It has no body, or was not analysed.
  std::vector<uint32_t> reads;
  std::vector<uint32_t> writes;
  std::vector<Pair> equivalent;
  std::vector<Pair> mayAlias;
  /// The tensor results that the analysis takes to alias no argument, by what they are once
  /// bufferized: a new buffer, an argument's after all, or another such as a global's.
  std::vector<uint32_t> fresh;
  std::vector<Pair> overlooked;
  std::vector<uint32_t> foreign;
};

std::vector<Boundary> boundariesOf(const Trace &trace);
/// Whether calls to `function` rest on assumptions; null if the analysis holds nothing about it.
std::optional<bool> isAssumed(const Trace &trace, OpId function);

} // namespace irscope::analysis
