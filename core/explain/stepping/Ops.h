#pragma once

#include "explain/Sentence.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

/// What an op does, in a line: the recorder's summary, or else what its facts say. Empty for None.
Sentence whatItDoes(const Snapshot &ir, OpId op);

} // namespace irscope::explain
