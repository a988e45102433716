#pragma once

#include "record/watch/Analysis.h"

namespace irscope::record {

/// Calls `resolve`, which resolves the conflicts of `op`, and makes each copy that it inserts a
/// step. `analysis` is null when there was none, as with copy-before-write.
mlir::LogicalResult watchCopyInsertion(Stepper &stepper, mlir::Operation *op,
                                       mlir::RewriterBase &rewriter,
                                       const AnalysisWatcher *analysis,
                                       const mlir::bufferization::AnalysisState &state,
                                       llvm::function_ref<mlir::LogicalResult()> resolve);

} // namespace irscope::record
