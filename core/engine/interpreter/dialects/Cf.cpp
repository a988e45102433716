#include "interpreter/dialects/nests/LoopNest.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

void addCf(Ops &ops) {
  namespace cf = mlir::cf;
  ops.addPrepared<cf::BranchOp>([](PreparedOp &first, auto) -> Action {
    const auto nest = LoopNest::ofBranch(first);
    if (!nest)
      return prepareInert(first);
    first.successors.push_back({nest->exit(), 0});
    return [nest](PreparedOp &prepared) { prepared.taken = nest->run(prepared) ? 1 : 0; };
  });
  ops.addInert<mlir::LLVM::BrOp>();
  ops.addPrepared<cf::CondBranchOp, mlir::LLVM::CondBrOp>([](PreparedOp &first, auto) {
    const auto branch = [](PreparedOp &prepared) {
      prepared.taken = prepared.integer(*prepared.shortcut.in[0]) ? 0 : 1;
      return true;
    };
    first.setShortcut(branch);
    return branch;
  });
  ops.add<cf::SwitchOp, mlir::LLVM::SwitchOp>([](PreparedOp &prepared, auto op) {
    const int64_t flag = prepared.integer(op->getOperand(0));
    if (op->getOperand(0).getType().getIntOrFloatBitWidth() > 64)
      throw CannotRun("a flag of more than 64 bits");
    prepared.taken = 0;
    if (const auto cases = op.getCaseValues())
      for (const auto [index, value] : llvm::enumerate(cases->template getValues<llvm::APInt>()))
        if (!prepared.taken && value.getSExtValue() == flag)
          prepared.taken = index + 1;
  });
  ops.add<cf::AssertOp>([](PreparedOp &prepared, cf::AssertOp op) {
    if (!prepared.integer(op.getArg()))
      prepared.machine.abort(op, concat("fails: \"", op.getMsg().str(), '"'));
  });
}

} // namespace irscope::interpreter
