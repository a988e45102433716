#pragma once

#include "explain/findings/Findings.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

#define IRSCOPE_FINDER(name, isAboutResult)                                                        \
  void name(const Snapshot &last, std::vector<Finding> &findings);
#include "explain/findings/Finders.def"
#undef IRSCOPE_FINDER

/// Not in Finders.def, since it needs the pipeline's text as well as the IR.
void findLeftoverOps(const Recording &recording, std::vector<Finding> &findings);

} // namespace irscope::explain
