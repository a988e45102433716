#pragma once

#include "analysis/bufferization/Ledger.h"

namespace irscope::analysis {

/// A schedule has put an op into a loop, and left the op that makes its destination outside. Each
/// iteration then copies its tile of that.
struct UnfusedProducer {
  const TransformRow *transform = nullptr;
  OpId producer{};
  /// The op in the loop, which the transform's first result points at, and its operand.
  uint32_t operand = 0;
};
std::optional<UnfusedProducer> unfusedProducerBehind(const Trace &trace, const Reason &reason);

} // namespace irscope::analysis
