#pragma once

#include "session/Recording.h"

namespace irscope::analysis {

/// Whether the last steps have the same ops, in whatever order.
bool endAlike(const Trace &a, const Trace &b);

/// The name of the first pass that left other ops in `second` than it did in `first`, which are
/// runs of one input. The second may have fewer passes. The order of ops and the names of symbols
/// do not count, since in MLIR they depend on addresses.
std::optional<std::string_view> departureOf(const Recording &first, const Recording &second);

} // namespace irscope::analysis
