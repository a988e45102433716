#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

struct SourcePosition {
  std::string file;
  uint32_t line = 0;
};

/// MLIR's location of `op`, or nothing where that is only its line and column. Beyond about `most`
/// bytes it ends in an ellipsis.
std::string locationOf(const Trace &trace, OpId op, size_t most = 1 << 20);

/// The places in other files that the location of `op` names, innermost first. An op that a pass
/// made has the location of the op of the input on its line.
std::vector<SourcePosition> sourcePositionsOf(const Trace &trace, OpId op);

} // namespace irscope::analysis
