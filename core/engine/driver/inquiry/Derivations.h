#pragma once

#include "record/whynot/Inquiry.h"

// Where MLIR gives no reason, these ask the predicates that its passes ask. Each is a file in this
// folder. Unless it says otherwise, it looks at the IR that the pass left.

namespace irscope::record {

Reasons whyNotFusedElementwise(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotFusedAffine(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotParallel(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotSuperVectorized(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotEliminated(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotBufferized(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotMerged(mlir::Operation *op, const PassInvocation &setting);
Reasons whyNotHoisted(mlir::Operation *op, const PassInvocation &setting);

Reasons whyNotTiled(mlir::Operation *op, const PassInvocation &setting);
Reasons whyTransferStays(mlir::Operation *op, const PassInvocation &setting);
Reasons whySubsetStays(mlir::Operation *op, const PassInvocation &setting);
/// Right after its folder has declined.
Reason whyNotFolded(mlir::Operation *op);

/// Just before `slice` of the nest `source` is copied into `target`: what would keep `source` after
/// that. Empty if `op` has nothing to do with the two.
Reasons whyNestIsKept(mlir::Operation *op, mlir::Operation *source, mlir::Operation *target,
                      const mlir::affine::ComputationSliceState &slice, const Mirror &mirror);

/// Before it is tried: what would make it fail.
Reason whyNotVectorized(mlir::Operation *op, const VectorizationRequest &request);

} // namespace irscope::record
