#pragma once

#include "evaluate/machine/Plan.h"

namespace irscope::evaluate {

/// For any op with indexing maps and a body.
bool isStructured(mlir::Operation *op);
Action prepareStructured(Step &step);

} // namespace irscope::evaluate
