#include "evaluate/machine/Ops.h"

#include <mlir/IR/BuiltinOps.h>

namespace irscope::evaluate {

void addBuiltin(Ops &ops) {
  // Only a cast that changes nothing has a meaning of its own.
  ops.add<mlir::UnrealizedConversionCastOp>([](Step &step, mlir::UnrealizedConversionCastOp op) {
    if (!llvm::equal(op.getInputs().getTypes(), op.getResultTypes()))
      throw CannotRun();
    step.passTo(step.results);
  });
}

} // namespace irscope::evaluate
