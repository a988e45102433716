#pragma once

#include "logs/DumpTree.h"

namespace irscope::logs {

/// Infers which op and which block of `after` continues which of `before`, two dumps of one op, and
/// makes them each other's `partner`. The two that are given always are.
void matchOps(DumpOp &before, DumpOp &after);

/// Whether one op can be a later state of the other.
bool haveSameShape(const DumpOp &a, const DumpOp &b);

} // namespace irscope::logs
