#include "interpreter/machine/Ops.h"

#include <mlir/IR/BuiltinOps.h>

namespace irscope::interpreter {

void addBuiltin(Ops &ops) {
  // Only a cast that changes nothing has a meaning of its own.
  ops.add<mlir::UnrealizedConversionCastOp>(
      [](PreparedOp &prepared, mlir::UnrealizedConversionCastOp op) {
        if (!llvm::equal(op.getInputs().getTypes(), op.getResultTypes()))
          throw CannotRun();
        prepared.passTo(prepared.results);
      });
}

} // namespace irscope::interpreter
