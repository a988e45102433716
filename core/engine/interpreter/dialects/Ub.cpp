#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/UB/IR/UBOps.h>

namespace irscope::interpreter {

void addUb(Ops &ops) {
  ops.add<mlir::ub::PoisonOp>([](PreparedOp &prepared, mlir::ub::PoisonOp op) {
    // Dynamic sizes are as undefined as the elements, so any will do.
    auto shaped = dyn_cast<mlir::ShapedType>(op.getType());
    const Shape sizes(shaped && shaped.hasRank() ? shaped.getRank() : 0);
    const Value value = valueFrom(prepared.machine, op.getType(), sizes, prepared.poison(), op);
    if (shaped)
      value.array.buffer->hasAnyShape = !shaped.hasStaticShape();
    prepared.give(value);
  });
  ops.add<mlir::ub::UnreachableOp>(
      [](PreparedOp &prepared, auto) { prepared.fail(FaultKind::Undefined, "is reached"); });
}

} // namespace irscope::interpreter
