#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::reduce {

/// Shrinks the first of the task's cases that shows its symptom, and sends each smaller one. It
/// sends none if no case shows it.
void reduce(const protocol::Reduce &task, const mlir::DialectRegistry &dialects,
            const protocol::Send &send);

} // namespace irscope::reduce
