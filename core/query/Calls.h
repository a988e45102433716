#pragma once

#include "query/Sentence.h"

#include <optional>

namespace irscope::query {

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
  /// The tensor results that alias no argument.
  std::vector<uint32_t> fresh;
};

std::vector<Boundary> boundariesOf(const Trace &trace);
std::optional<Boundary> boundaryOf(const Trace &trace, OpId function);
Sentence explain(const Trace &trace, const Boundary &boundary);

} // namespace irscope::query
