#pragma once

#include "input/DumpLog.h"
#include "trace/Batch.h"

namespace irscope::input {

/// A log as a recording, for where there is no MLIR to parse it: an empty input, then one batch
/// with one step for each dump. Each line stands as an op.
std::vector<Batch> batchesOf(const std::vector<Dump> &dumps);

} // namespace irscope::input
