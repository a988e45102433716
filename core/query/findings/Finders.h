#pragma once

#include "query/Findings.h"
#include "trace/Snapshot.h"

namespace irscope::query {

// Each looks at the last step of a trace. Findings.cpp lists them.
void findUnsafeHoists(const Snapshot &ir, std::vector<Finding> &findings);
void findLeftovers(const Snapshot &ir, std::vector<Finding> &findings);
void findSelfCopies(const Snapshot &ir, std::vector<Finding> &findings);
void findLeaks(const Snapshot &ir, std::vector<Finding> &findings);

/// The ops of `ir` with one of these names, oldest first.
std::vector<OpId> opsNamed(const Snapshot &ir, std::initializer_list<std::string_view> names);

} // namespace irscope::query
