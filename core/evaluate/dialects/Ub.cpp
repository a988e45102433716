#include "evaluate/machine/Constants.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/UB/IR/UBOps.h>

namespace irscope::evaluate {

void addUb(Ops &ops) {
  ops.add<mlir::ub::PoisonOp>([](Step &step, mlir::ub::PoisonOp op) {
    // Dynamic sizes are as open as the elements, so any will do.
    auto shaped = dyn_cast<mlir::ShapedType>(op.getType());
    const Shape sizes(shaped && shaped.hasRank() ? shaped.getRank() : 0);
    step.give(valueFrom(step.machine, op.getType(), sizes, step.poison(), op));
  });
  ops.add<mlir::ub::UnreachableOp>(
      [](Step &step, auto) { step.fail(FaultKind::Undefined, "is reached"); });
}

} // namespace irscope::evaluate
