#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace irscope::interpreter {

/// Whether all that could run in the module is in the LLVM dialect.
bool isInLlvmDialect(mlir::ModuleOp module);

/// A copy in the LLVM dialect, made by MLIR's own passes unless it is there already; null if they
/// fail. Tensors in signatures become memrefs with the identity layout.
mlir::OwningOpRef<mlir::ModuleOp> loweredCopyOf(mlir::ModuleOp module);

} // namespace irscope::interpreter
