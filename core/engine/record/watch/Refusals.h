#pragma once

#include "trace/Reasons.h"

#include <mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h>

namespace irscope::record {

/// Why an operand may not bufferize in place.
struct Refusal {
  Placement placement = Placement::Unexplained;
  mlir::Value definition;
  mlir::OpOperand *write = nullptr;
  mlir::OpOperand *read = nullptr;
  mlir::Operation *region = nullptr;
};

/// Call it right after the decision. `read` and `write` are the last pair that the analysis asked
/// about while it took the decision, if any.
Refusal deriveRefusal(mlir::OpOperand &operand, mlir::OpOperand *read, mlir::OpOperand *write,
                      const mlir::bufferization::OneShotAnalysisState &state);

} // namespace irscope::record
