#include "evaluate/dialects/nests/LoopNest.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>

namespace irscope::evaluate {

void addCf(Ops &ops) {
  namespace cf = mlir::cf;
  ops.addPrepared<cf::BranchOp>([](Step &first, auto) -> Action {
    const auto nest = LoopNest::ofBranch(first);
    if (!nest)
      return prepareInert(first);
    first.successors.push_back({nest->exit(), 0});
    return [nest](Step &step) { step.taken = nest->run(step) ? 1 : 0; };
  });
  ops.addPrepared<cf::CondBranchOp>([](Step &first, auto) {
    const auto branch = [](Step &step) {
      step.taken = step.integer(*step.shortcut.in[0]) ? 0 : 1;
      return true;
    };
    first.setShortcut(branch);
    return branch;
  });
  ops.add<cf::SwitchOp>([](Step &step, cf::SwitchOp op) {
    const int64_t flag = step.integer(op.getFlag());
    if (op.getFlag().getType().getWidth() > 64)
      throw CannotRun("a flag of more than 64 bits");
    step.taken = 0;
    if (const auto cases = op.getCaseValues())
      for (const auto [index, value] : llvm::enumerate(cases->getValues<llvm::APInt>()))
        if (!step.taken && value.getSExtValue() == flag)
          step.taken = index + 1;
  });
  ops.add<cf::AssertOp>([](Step &step, cf::AssertOp op) {
    if (!step.integer(op.getArg()))
      step.fail(FaultKind::Undefined, concat("fails: \"", op.getMsg().str(), '"'));
  });
}

} // namespace irscope::evaluate
