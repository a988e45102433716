#pragma once

#include "session/Recording.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::record {

/// Records a log of IR dumps, and has MLIR parse those that it can. `sink` gets the rows of an
/// empty input, and then each step's.
Outcome recordLog(const Origin &log, const mlir::DialectRegistry &registry,
                  const std::function<void(Batch &)> &sink);

} // namespace irscope::record
