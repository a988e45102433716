#include "evaluate/dialects/Lanewise.h"

#include <mlir/Dialect/Index/IR/IndexOps.h>

namespace irscope::evaluate {

void addIndex(Ops &ops) {
  namespace index = mlir::index;
  for (const char *name :
       {"add",  "and", "ceildivs", "ceildivu", "divs", "divu", "floordivs", "maxs", "maxu", "mins",
        "minu", "mul", "or",       "rems",     "remu", "shl",  "shrs",      "shru", "sub",  "xor"})
    ops.addAlias(concat("index.", name), concat("arith.", name, 'i'));
  ops.addAlias("index.casts", "arith.index_cast");
  ops.addAlias("index.castu", "arith.index_castui");
  ops.addKernel("index.cmp", [](const Signature &types) {
    return comparison(types, stringifyEnum(cast<index::CmpOp>(types.op).getPred()));
  });
  ops.add<index::ConstantOp>(
      [](Step &step, index::ConstantOp op) { step.giveInteger(op.getValue().getSExtValue()); });
  ops.add<index::BoolConstantOp>(
      [](Step &step, index::BoolConstantOp op) { step.giveInteger(op.getValue() ? -1 : 0); });
  ops.add<index::SizeOfOp>([](Step &step, auto) { step.giveInteger(64); });
}

} // namespace irscope::evaluate
