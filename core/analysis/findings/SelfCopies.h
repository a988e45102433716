#pragma once

#include "trace/Snapshot.h"

namespace irscope::analysis {

/// The copies whose source and target are the same view of the same memory, oldest first.
std::vector<OpId> selfCopiesOf(const Snapshot &ir);

} // namespace irscope::analysis
