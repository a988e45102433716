#include "evaluate/dialects/Printing.h"
#include "evaluate/machine/Constants.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace irscope::evaluate {
namespace {

namespace func = mlir::func;

/// Of what a function with no body returns.
constexpr int64_t kDynamicSize = 4;

void callOutside(Step &step, llvm::StringRef callee, unsigned first) {
  Machine &machine = step.machine;
  Event event{step.op, callee.str()};
  for (const mlir::Value operand : step.op->getOperands().drop_front(first)) {
    const Value &value = step[operand];
    // A buffer that holds nothing yet can only be there to be filled.
    if (const auto splat = value.array ? splatOf(value.array) : std::nullopt; value.array)
      machine.access(step.op, value.array, value.array.isMemRef && splat && splat->taint);
    machine.retain(sizeof(Datum) + sizeof(Buffer));
    event.arguments.emplace_back(asArray(value, operand.getType()).clone());
  }
  machine.retain(2 * sizeof event);
  machine.outcome.events.push_back(std::move(event));
  machine.outcome.seededCalls += !step.results.empty();
  const uint64_t seed = mixed(mixed(machine.options.seed, callee), machine.callsOf[callee]++);
  for (const auto [index, type] : llvm::enumerate(step.op->getResultTypes())) {
    auto shaped = dyn_cast<mlir::ShapedType>(type);
    const Shape sizes(shaped && shaped.hasRank() ? shaped.getRank() : 1, kDynamicSize);
    step.give(
        valueFrom(machine, type, sizes, Seeding{mixed(seed, index), 0, kDynamicSize}, step.op),
        index);
  }
}

/// The arguments are the operands from `first` on.
Action callTo(Step &call, mlir::FunctionOpInterface callee, unsigned first) {
  if (!callee.isExternal())
    return [callee, first](Step &step) {
      for (auto [index, value] : llvm::enumerate(step.machine.call(callee, step.takeAll(first))))
        step.give(std::move(value), index);
    };
  if (Action action = first == 0 ? runnerFunction(callee.getName(), call.op) : Action())
    return action;
  return [name = callee.getName(), first](Step &step) { callOutside(step, name, first); };
}

mlir::FunctionOpInterface functionNamed(Step &step, mlir::SymbolRefAttr name) {
  return cast<mlir::FunctionOpInterface>(
      step.machine.symbols.lookupNearestSymbolFrom(step.op, name));
}

} // namespace

void addFunc(Ops &ops) {
  ops.addInert<func::ReturnOp>();
  ops.addPrepared<func::CallOp>([](Step &step, func::CallOp op) {
    return callTo(step, functionNamed(step, op.getCalleeAttr()), 0);
  });
  ops.add<func::ConstantOp>([](Step &step, func::ConstantOp op) {
    auto &functions = step.machine.functions;
    functions.insert(functionNamed(step, op.getValueAttr()));
    step.giveInteger(
        Machine::kFirstHandle +
        (llvm::find(functions, functionNamed(step, op.getValueAttr())) - functions.begin()));
  });
  ops.add<func::CallIndirectOp>([](Step &step, func::CallIndirectOp op) {
    const uint64_t handle = step.integer(op.getCallee()) - Machine::kFirstHandle;
    if (handle >= step.machine.functions.size())
      throw CannotRun("a function that comes from outside");
    callTo(step, cast<mlir::FunctionOpInterface>(step.machine.functions[handle]), 1)(step);
  });
}

} // namespace irscope::evaluate
