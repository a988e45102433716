#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

struct SourcePosition {
  std::string file;
  uint32_t line = 0;
};

/// The places in other files that the location of `op` names, innermost first. An op that a pass
/// made has the location of the op of the input on its line.
std::vector<SourcePosition> sourcePositionsOf(const Trace &trace, OpId op);

} // namespace irscope::analysis
