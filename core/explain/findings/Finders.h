#pragma once

#include "explain/findings/Findings.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

#define IRSCOPE_FINDER(name, needsSuccess)                                                         \
  void name(const Snapshot &last, std::vector<Finding> &findings);
#include "explain/findings/Finders.def"
#undef IRSCOPE_FINDER

/// This one needs to know what the pipeline aims at.
void findLeftoverOps(const Recording &recording, std::vector<Finding> &findings);

} // namespace irscope::explain
