#pragma once

#include "trace/Snapshot.h"

namespace irscope::graph {

bool hasMoreOpsThan(const Snapshot &ir, OpId function, size_t count);
/// The function with the most ops; the module if none has a body.
OpId largestFunction(const Snapshot &ir);
/// Whether some function is too large for the graph of a change to give an idea of it.
bool isLarge(const Snapshot &ir);

/// The ops of `function` whose name or label has `words` in it, in order. For a `%name`, the op
/// with that result, or else those with a result whose name begins so.
std::vector<OpId> opsMatching(const Snapshot &ir, OpId function, std::string_view words);

} // namespace irscope::graph
