#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::repair {

/// Tries the settings, and then each registered pass in front of the pass. Gives the first with
/// which the pass makes its rewrite.
std::optional<protocol::Enabler> experiment(const protocol::Experiment &task,
                                            const mlir::DialectRegistry &dialects);

} // namespace irscope::repair
