#pragma once

#include "trace/Snapshot.h"

namespace irscope {

/// The IR as complete MLIR, resources included.
std::string printIr(const Snapshot &ir);

/// The given ops as the body of an implicit module.
std::string printOps(const Snapshot &ir, const std::vector<OpId> &ops);

} // namespace irscope
