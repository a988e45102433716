#pragma once

#include <mlir/IR/Operation.h>

namespace irscope::record {

struct TripCount {
  uint64_t count = 0; ///< Saturates.
  bool isUpperBound = false;
};

/// How often the body of a loop that verifies runs, over all its dimensions, if that is static.
std::optional<TripCount> tripCountOf(mlir::Operation *loop);

} // namespace irscope::record
