#pragma once

#include "query/Findings.h"
#include "query/Ownership.h"

namespace irscope::query {

/// The last step of a trace, and what several finders need to know about it.
struct Evidence {
  Snapshot last;
  Ownership ownership{last};
};

#define IRSCOPE_FINDER(name, needsSuccess)                                                         \
  void name(Evidence &evidence, std::vector<Finding> &findings);
#include "query/findings/Finders.def"
#undef IRSCOPE_FINDER

/// The ops of `ir` with one of these names, oldest first.
std::vector<OpId> opsNamed(const Snapshot &ir, std::initializer_list<std::string_view> names);

} // namespace irscope::query
