#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

namespace irscope::interpreter {

/// Only the constants, which inputs pass to functions with no body.
void addLlvm(Ops &ops) {
  ops.addPrepared("llvm.mlir.addressof",
                  [](PreparedOp &prepared) { return prepareConstant(prepared, Scalar()); });
  ops.addPrepared("llvm.mlir.constant", [](PreparedOp &first) {
    const auto attribute = first.op->getAttrOfType<mlir::TypedAttr>("value");
    if (!attribute || attribute.getType() != first.op->getResult(0).getType())
      throw CannotRun("a constant of this kind");
    return prepareConstant(first, valueOf(first.machine, attribute));
  });
}

} // namespace irscope::interpreter
