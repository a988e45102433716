#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/Async/IR/Async.h>

// A task runs at once, and counts as still running until it is awaited.

namespace irscope::evaluate {
namespace {

namespace async = mlir::async;

Scalar handleOf(Step &step, Machine::Future future) {
  step.machine.retain(sizeof future + 64 * future.tasks.size());
  step.machine.futures.push_back(std::move(future));
  return Scalar::ofInteger(Machine::kFirstHandle + std::ssize(step.machine.futures) - 1);
}

Machine::Future &futureOf(Step &step, mlir::Value operand) {
  const auto handle = static_cast<size_t>(step.integer(operand) - Machine::kFirstHandle);
  if (handle >= step.machine.futures.size())
    throw CannotRun("a task that was started elsewhere");
  return step.machine.futures[handle];
}

Value await(Step &step, mlir::Value operand) {
  const Machine::Future &future = futureOf(step, operand);
  step.machine.races.await(future.tasks);
  return future.value;
}

void execute(Step &step, async::ExecuteOp op) {
  std::vector<Value> values;
  const Races::Tasks tasks = step.machine.races.runTask([&] {
    for (const mlir::Value token : op.getDependencies())
      await(step, token);
    for (const auto [operand, cell] : llvm::zip(op.getBodyOperands(), step.body().arguments))
      cell->set(await(step, operand));
    values = run(step.regions[0]).takeAll();
  });
  step.machine.spend(100 * std::ssize(step.machine.futures));
  step.give(handleOf(step, {tasks}));
  for (auto [index, value] : llvm::enumerate(values))
    step.give(handleOf(step, {tasks, std::move(value)}), index + 1);
}

} // namespace

void addAsync(Ops &ops) {
  ops.addInert<async::YieldOp>();
  ops.add<async::ExecuteOp>(execute);
  ops.add<async::AwaitOp, async::AwaitAllOp>([](Step &step, auto op) {
    Value value = await(step, op.getOperand());
    if (!step.results.empty())
      step.give(std::move(value));
  });
  ops.add<async::CreateGroupOp>([](Step &step, auto) { step.give(handleOf(step, {})); });
  ops.add<async::AddToGroupOp>([](Step &step, async::AddToGroupOp op) {
    Races::Tasks tasks = futureOf(step, op.getOperand()).tasks;
    Machine::Future &group = futureOf(step, op.getGroup());
    group.tasks.merge(tasks);
    step.giveInteger(group.members++);
  });
}

} // namespace irscope::evaluate
