#include "evaluate/dialects/Loops.h"
#include "evaluate/dialects/nests/LoopNest.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/SCF/IR/SCF.h>

namespace irscope::evaluate {
namespace {

namespace scf = mlir::scf;

Action prepareFor(Step &first, scf::ForOp op) {
  const unsigned bits = elementOf(op.getStep().getType()).bits;
  if (bits > 64)
    throw CannotRun("a counter of more than 64 bits");
  const Int128 mask = op.getUnsignedCmp() ? Int128{llvm::maskTrailingOnes<uint64_t>(bits)} : -1;
  return asNestOr(first, [mask](Step &step) {
    const Shape bounds = step.integersAt(0, 3);
    runLoop(step, bounds[0] & mask, bounds[1] & mask, bounds[2] & mask, 3);
  });
}

void runWhile(Step &step, scf::WhileOp) {
  for (Step *from = &step;; from = &step.body(1).run()) {
    from->passTo(step.body(0).arguments);
    Step &condition = step.body(0).run();
    if (!condition.integer(condition.operands[0]->scalar)) {
      condition.passTo(step.results, 1);
      return;
    }
    condition.passTo(step.body(1).arguments, 1);
  }
}

void runParallel(Step &step, scf::ParallelOp op) {
  const unsigned firstInitial = 3 * op.getNumLoops();
  step.passTo(step.results, firstInitial);
  runInParallel(step, step.integers(op.getLowerBound()), step.integers(op.getUpperBound()),
                step.integers(op.getStep()), [&] {
                  Step &reduce = step.body().run();
                  for (const auto [index, result] : llvm::enumerate(step.results)) {
                    Block &combine = reduce.body(index);
                    combine.arguments[0]->set(*result);
                    combine.arguments[1]->set(*reduce.operands[index]);
                    combine.run().passTo(result);
                  }
                });
}

/// Midway through bufferization, the body writes to the buffer of a shared output.
bool hasBuffer(mlir::Value tensor) {
  return llvm::any_of(tensor.getUsers(), [](mlir::Operation *user) {
    return llvm::any_of(user->getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>);
  });
}

void runForall(Step &step, scf::ForallOp op) {
  Machine &machine = step.machine;
  const auto cells = llvm::ArrayRef(step.body().arguments).drop_front(op.getRank());
  std::vector<Array> seen;
  std::vector<Array> shared;
  for (const auto [output, cell] : llvm::zip(op.getOutputs(), cells)) {
    shared.push_back(step.read(output).clone());
    step[output].array.buffer->isClobbered |= step[output].array.isWritable;
    machine.adopt(shared.back(), op, Buffer::Home::Shared);
    seen.push_back(hasBuffer(cell->source) ? shared.back() : step[output].array);
  }
  runInParallel(step, step.integers(op.getStaticLowerBound(), op.getDynamicLowerBound()),
                step.integers(op.getStaticUpperBound(), op.getDynamicUpperBound()),
                step.integers(op.getStaticStep(), op.getDynamicStep()), [&] {
                  for (const auto [cell, array] : llvm::zip(cells, seen))
                    cell->array = array;
                  Block &insertions = step.body().run().body();
                  if (insertions.steps.empty())
                    return;
                  for (const auto [cell, array] : llvm::zip(cells, shared))
                    machine.sharedOutputs[cell->source] = array;
                  insertions.run();
                });
  for (auto [index, array] : llvm::enumerate(shared)) {
    machine.sharedOutputs.erase(cells[index]->source);
    cells[index]->array = {};
    array.buffer->home = Buffer::Home::Value;
    array.buffer->accessMarks.release();
    step.give(std::move(array), index);
  }
}

} // namespace

void addScf(Ops &ops) {
  ops.addInert<scf::YieldOp, scf::ConditionOp, scf::ReduceOp, scf::ReduceReturnOp,
               scf::InParallelOp>();
  ops.addPrepared<scf::ForOp>(prepareFor);
  ops.add<scf::WhileOp>(runWhile);
  ops.addPrepared<scf::ParallelOp>([](Step &first, auto op) {
    return asNestOr(first, [op](Step &step) { runParallel(step, op); });
  });
  ops.addPrepared<scf::ForallOp>([](Step &first, auto op) {
    return asNestOr(first, [op](Step &step) { runForall(step, op); });
  });
  ops.add<scf::ExecuteRegionOp>([](Step &step, auto) { runBranch(step, 0); });
  ops.add<scf::IfOp>(
      [](Step &step, auto) { runBranch(step, step.integer(step.operands[0]->scalar) ? 0 : 1); });
  ops.add<scf::IndexSwitchOp>([](Step &step, scf::IndexSwitchOp op) {
    const Indices cases = op.getCases();
    const auto *found = llvm::find(cases, step.integer(op.getArg()));
    runBranch(step, found == cases.end() ? 0 : 1 + (found - cases.begin()));
  });
}

} // namespace irscope::evaluate
