#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::repair {

/// Searches for the nearest pipelines that compile the input and leave no cast, by adding or moving
/// the passes that turn out to remove the offending ops. Throws protocol::Refused.
void repair(const protocol::Repair &task, const mlir::DialectRegistry &dialects,
            const protocol::Send &send);

} // namespace irscope::repair
