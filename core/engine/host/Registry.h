#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::host {

/// MLIR's own dialects. It also registers MLIR's passes, and may be called any number of times.
mlir::DialectRegistry stockRegistry();

/// Adds the dialects of the plugins, and registers their passes. Throws protocol::Refused.
void loadPlugins(const protocol::WorkerOptions &options, mlir::DialectRegistry &registry);

} // namespace irscope::host
