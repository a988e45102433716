#pragma once

#include "trace/Recording.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::record {

/// MLIR's dialects and those of the plugins. It also registers their passes. Throws Refused.
mlir::DialectRegistry registryFor(const Origin &origin);

} // namespace irscope::record
