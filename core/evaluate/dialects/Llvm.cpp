#include "evaluate/machine/Constants.h"
#include "evaluate/machine/Ops.h"

namespace irscope::evaluate {

/// Only the constants, which inputs pass to functions with no body.
void addLlvm(Ops &ops) {
  ops.addPrepared("llvm.mlir.addressof",
                  [](Step &) { return [](Step &step) { step.giveInteger(0); }; });
  ops.addPrepared("llvm.mlir.constant", [](Step &first) {
    const auto attribute = first.op->getAttrOfType<mlir::TypedAttr>("value");
    if (!attribute || attribute.getType() != first.op->getResult(0).getType())
      throw CannotRun("a constant of this kind");
    return [value = valueOf(first.machine, attribute)](Step &step) { step.give(value); };
  });
}

} // namespace irscope::evaluate
