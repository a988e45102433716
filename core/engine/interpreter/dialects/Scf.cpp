#include "interpreter/dialects/Loops.h"
#include "interpreter/dialects/nests/LoopNest.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/SCF/IR/SCF.h>

namespace irscope::interpreter {
namespace {

namespace scf = mlir::scf;

Action prepareFor(PreparedOp &first, scf::ForOp op) {
  const unsigned bits = elementOf(op.getStep().getType()).bits;
  if (bits > 64)
    throw CannotRun("a counter of more than 64 bits");
  const Int128 mask = op.getUnsignedCmp() ? Int128{llvm::maskTrailingOnes<uint64_t>(bits)} : -1;
  return asNestOr(first, [mask](PreparedOp &prepared) {
    const Shape bounds = prepared.integersAt(0, 3);
    runLoop(prepared, bounds[0] & mask, bounds[1] & mask, bounds[2] & mask, 3);
  });
}

void runWhile(PreparedOp &prepared, scf::WhileOp) {
  for (PreparedOp *from = &prepared;; from = &prepared.body(1).run()) {
    from->passTo(prepared.body(0).arguments);
    PreparedOp &condition = prepared.body(0).run();
    if (!condition.integer(condition.operands[0]->scalar)) {
      condition.passTo(prepared.results, 1);
      return;
    }
    condition.passTo(prepared.body(1).arguments, 1);
  }
}

void runParallel(PreparedOp &prepared, scf::ParallelOp op) {
  const unsigned firstInitial = 3 * op.getNumLoops();
  prepared.passTo(prepared.results, firstInitial);
  runInParallel(prepared, prepared.integers(op.getLowerBound()),
                prepared.integers(op.getUpperBound()), prepared.integers(op.getStep()), [&] {
                  PreparedOp &reduce = prepared.body().run();
                  for (const auto [index, result] : llvm::enumerate(prepared.results)) {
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

void runForall(PreparedOp &prepared, scf::ForallOp op) {
  Machine &machine = prepared.machine;
  const auto cells = llvm::ArrayRef(prepared.body().arguments).drop_front(op.getRank());
  std::vector<Array> seen;
  std::vector<Array> shared;
  for (const auto [output, cell] : llvm::zip(op.getOutputs(), cells)) {
    shared.push_back(prepared.read(output).clone());
    prepared[output].array.buffer->isClobbered |= prepared[output].array.isWritable;
    machine.adopt(shared.back(), op, Buffer::Home::Shared);
    seen.push_back(hasBuffer(cell->source) ? shared.back() : prepared[output].array);
  }
  runInParallel(prepared, prepared.integers(op.getStaticLowerBound(), op.getDynamicLowerBound()),
                prepared.integers(op.getStaticUpperBound(), op.getDynamicUpperBound()),
                prepared.integers(op.getStaticStep(), op.getDynamicStep()), [&] {
                  for (const auto [cell, array] : llvm::zip(cells, seen))
                    cell->array = array;
                  Block &insertions = prepared.body().run().body();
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
    prepared.give(std::move(array), index);
  }
}

} // namespace

void addScf(Ops &ops) {
  ops.addInert<scf::YieldOp, scf::ConditionOp, scf::ReduceOp, scf::ReduceReturnOp,
               scf::InParallelOp>();
  ops.addPrepared<scf::ForOp>(prepareFor);
  ops.add<scf::WhileOp>(runWhile);
  ops.addPrepared<scf::ParallelOp>([](PreparedOp &first, auto op) {
    return asNestOr(first, [op](PreparedOp &prepared) { runParallel(prepared, op); });
  });
  ops.addPrepared<scf::ForallOp>([](PreparedOp &first, auto op) {
    return asNestOr(first, [op](PreparedOp &prepared) { runForall(prepared, op); });
  });
  ops.add<scf::ExecuteRegionOp>([](PreparedOp &prepared, auto) { runBranch(prepared, 0); });
  ops.add<scf::IfOp>([](PreparedOp &prepared, auto) {
    runBranch(prepared, prepared.integer(prepared.operands[0]->scalar) ? 0 : 1);
  });
  ops.add<scf::IndexSwitchOp>([](PreparedOp &prepared, scf::IndexSwitchOp op) {
    const Indices cases = op.getCases();
    const auto *found = llvm::find(cases, prepared.integer(op.getArg()));
    runBranch(prepared, found == cases.end() ? 0 : 1 + (found - cases.begin()));
  });
}

} // namespace irscope::interpreter
