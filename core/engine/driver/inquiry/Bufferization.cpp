#include "driver/inquiry/Derivations.h"

#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>

namespace irscope::record {

Reasons whyNotBufferized(mlir::Operation *op, const PassInvocation & /*setting*/) {
  return mlir::bufferization::hasTensorSemantics(op) ? Reasons() : Reasons{{Obstacle::NoTensor}};
}

} // namespace irscope::record
