#pragma once

#include "trace/Snapshot.h"

#include <optional>

namespace irscope::analysis {

/// An op that does something, always or only while an `i1` is true.
struct GuardedOp {
  OpId op{};
  ValueId guard{};
};

/// A way through the program, by the condition that it turns on.
struct Detour {
  ValueId condition{}; ///< None where no single value decides.
};

/// A way from `start` to the end of its region, or round to `start` again, that meets none of
/// `stops`. Null if there is none, or if conditions that may depend on each other decide.
/// `taken` is a condition to take as true.
std::optional<Detour> detourAround(const Snapshot &ir, BlockId start,
                                   const std::vector<GuardedOp> &stops, ValueId taken = {});

} // namespace irscope::analysis
