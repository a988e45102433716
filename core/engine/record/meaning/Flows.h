#pragma once

#include "record/meaning/Meaning.h"

namespace irscope::record {

/// Adds where the tensors and buffers in the operands of `op` go. Its effects must be known.
void addFlows(mlir::Operation *op, Meaning &meaning);

} // namespace irscope::record
