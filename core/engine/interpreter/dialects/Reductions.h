#pragma once

#include "interpreter/machine/Kernel.h"

#include <mlir/Dialect/Arith/IR/Arith.h>

namespace irscope::interpreter {

/// Takes the old value and the new one.
Kernel combinerOf(mlir::arith::AtomicRMWKind kind, const Element &element);
Scalar identityOf(mlir::arith::AtomicRMWKind kind, const Element &element);

} // namespace irscope::interpreter
