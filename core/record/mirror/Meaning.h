#pragma once

#include "record/mirror/Tables.h"

namespace irscope::record {

/// What MLIR's traits and interfaces say about an op, so that queries need no MLIR.
struct Meaning {
  FormRow form;
  llvm::SmallVector<TraitRow, 4> traits;
};

/// Interfaces are asked only if the op `verifies`.
Meaning meaningOf(mlir::Operation *op, bool verifies, Tables &tables);

bool isLoop(mlir::Operation *op);
/// Whether the iterations of `op` may run at the same time.
bool isParallel(mlir::Operation *op);
/// The operands that `op` deallocates, and the buffers that it stores into other buffers.
llvm::SmallVector<mlir::OpOperand *, 1> freedOperands(mlir::Operation *op);
llvm::SmallVector<mlir::OpOperand *, 1> storedOperands(mlir::Operation *op);

} // namespace irscope::record
