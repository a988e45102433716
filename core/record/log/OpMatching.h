#pragma once

#include <mlir/IR/IRMapping.h>

namespace irscope::record {

/// Infers which op and which block within `after` continues which within `before`, two dumps of one
/// op. It maps the earlier to the later. Ops that continue each other agree in their names and in
/// how many results and regions they have, but for the two that are given, which always do.
mlir::IRMapping matchOps(mlir::Operation *before, mlir::Operation *after);

/// Whether one op can be a later state of the other.
bool haveSameShape(mlir::Operation *a, mlir::Operation *b);
/// Null if it has none. It need not be registered.
mlir::StringAttr symbolOf(mlir::Operation *op);

} // namespace irscope::record
