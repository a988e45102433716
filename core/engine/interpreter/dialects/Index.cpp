#include "interpreter/dialects/Lanewise.h"

#include <mlir/Dialect/Index/IR/IndexOps.h>

namespace irscope::interpreter {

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
  ops.add<index::ConstantOp>([](PreparedOp &prepared, index::ConstantOp op) {
    prepared.giveInteger(op.getValue().getSExtValue());
  });
  ops.add<index::BoolConstantOp>([](PreparedOp &prepared, index::BoolConstantOp op) {
    prepared.giveInteger(op.getValue() ? -1 : 0);
  });
  ops.add<index::SizeOfOp>([](PreparedOp &prepared, auto) { prepared.giveInteger(64); });
}

} // namespace irscope::interpreter
