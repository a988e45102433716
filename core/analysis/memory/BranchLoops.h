#pragma once

#include "trace/Snapshot.h"

#include <map>

namespace irscope::analysis {

/// Finds the loops that branches make, once for each region that is asked about.
class BranchLoops {
public:
  /// The branch that leads back to the block of `op`, or None.
  OpId branchBackTo(const Snapshot &ir, OpId op);

private:
  void search(const Snapshot &ir, OpId owner);

  std::map<std::pair<StepIndex, BlockId>, OpId> branches_;
};

} // namespace irscope::analysis
