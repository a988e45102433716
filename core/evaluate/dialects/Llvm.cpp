#include "evaluate/machine/Constants.h"
#include "evaluate/machine/Ops.h"

namespace irscope::evaluate {

/// Only the constants, which inputs pass to functions with no body.
void addLlvm(Ops &ops) {
  ops.addPrepared("llvm.mlir.addressof",
                  [](Step &step) { return prepareConstant(step, Scalar()); });
  ops.addPrepared("llvm.mlir.constant", [](Step &first) {
    const auto attribute = first.op->getAttrOfType<mlir::TypedAttr>("value");
    if (!attribute || attribute.getType() != first.op->getResult(0).getType())
      throw CannotRun("a constant of this kind");
    return prepareConstant(first, valueOf(first.machine, attribute));
  });
}

} // namespace irscope::evaluate
