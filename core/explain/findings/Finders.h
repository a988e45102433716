#pragma once

#include "explain/findings/Findings.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

#define IRSCOPE_FINDER(name, needsSuccess)                                                         \
  void name(const Snapshot &last, std::vector<Finding> &findings);
#include "explain/findings/Finders.def"
#undef IRSCOPE_FINDER

} // namespace irscope::explain
