#pragma once

#include "analysis/bufferization/Groups.h"
#include "protocol/RunTime.h"
#include <map>

namespace irscope::analysis {

/// The time of the result's ops, given to the ops that they came from.
struct AttributedTime {
  RunTime whole;
  /// Of the input, costliest first. A linalg op has the time of its body.
  std::vector<RunTime::Share> ops;
  double copySeconds = 0;
  /// By the ledger's ops.
  std::map<OpId, double> bySite;

  [[nodiscard]] double secondsOf(const Group &group) const;
};
AttributedTime attribute(const Trace &trace, RunTime time);

} // namespace irscope::analysis
