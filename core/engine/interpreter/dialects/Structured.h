#pragma once

#include "interpreter/machine/Plan.h"

namespace irscope::interpreter {

/// For any op with indexing maps and a body.
bool isStructured(mlir::Operation *op);
Action prepareStructured(PreparedOp &prepared);

} // namespace irscope::interpreter
