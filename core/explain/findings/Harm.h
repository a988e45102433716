#pragma once

#include "explain/findings/Findings.h"

namespace irscope::explain {

/// The findings of one kind.
struct FindingGroup {
  std::string title;
  bool isUnsafe = false;
  std::vector<const Finding *> members;
};

/// The most harmful first.
std::vector<FindingGroup> groupsOf(const std::vector<Finding> &findings);

} // namespace irscope::explain
