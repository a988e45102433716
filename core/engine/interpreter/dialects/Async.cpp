#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Async/IR/Async.h>

// A task runs at once, and counts as still running until it is awaited.

namespace irscope::interpreter {
namespace {

namespace async = mlir::async;

Scalar handleOf(PreparedOp &prepared, Machine::Future future) {
  prepared.machine.retain(sizeof future + 64 * future.tasks.size());
  prepared.machine.futures.push_back(std::move(future));
  return Scalar::ofInteger(Machine::kFirstHandle + std::ssize(prepared.machine.futures) - 1);
}

Machine::Future &futureOf(PreparedOp &prepared, mlir::Value operand) {
  const auto handle = static_cast<size_t>(prepared.integer(operand) - Machine::kFirstHandle);
  if (handle >= prepared.machine.futures.size())
    throw CannotRun("a task that was started elsewhere");
  return prepared.machine.futures[handle];
}

Value await(PreparedOp &prepared, mlir::Value operand) {
  const Machine::Future &future = futureOf(prepared, operand);
  prepared.machine.races.await(future.tasks);
  return future.value;
}

void execute(PreparedOp &prepared, async::ExecuteOp op) {
  std::vector<Value> values;
  const Races::Tasks tasks = prepared.machine.races.runTask([&] {
    for (const mlir::Value token : op.getDependencies())
      await(prepared, token);
    for (const auto [operand, cell] : llvm::zip(op.getBodyOperands(), prepared.body().arguments))
      cell->set(await(prepared, operand));
    values = run(prepared.regions[0]).takeAll();
  });
  prepared.machine.spend(100 * std::ssize(prepared.machine.futures));
  prepared.give(handleOf(prepared, {tasks}));
  for (auto [index, value] : llvm::enumerate(values))
    prepared.give(handleOf(prepared, {tasks, std::move(value)}), index + 1);
}

} // namespace

void addAsync(Ops &ops) {
  ops.addInert<async::YieldOp>();
  ops.add<async::ExecuteOp>(execute);
  ops.add<async::AwaitOp, async::AwaitAllOp>([](PreparedOp &prepared, auto op) {
    Value value = await(prepared, op.getOperand());
    if (!prepared.results.empty())
      prepared.give(std::move(value));
  });
  ops.add<async::CreateGroupOp>(
      [](PreparedOp &prepared, auto) { prepared.give(handleOf(prepared, {})); });
  ops.add<async::AddToGroupOp>([](PreparedOp &prepared, async::AddToGroupOp op) {
    Races::Tasks tasks = futureOf(prepared, op.getOperand()).tasks;
    Machine::Future &group = futureOf(prepared, op.getGroup());
    group.tasks.merge(tasks);
    prepared.giveInteger(group.members++);
  });
}

} // namespace irscope::interpreter
