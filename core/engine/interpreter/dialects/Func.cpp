#include "interpreter/dialects/Printing.h"
#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace irscope::interpreter {
namespace {

namespace func = mlir::func;

/// Of what a function with no body returns.
constexpr int64_t kDynamicSize = 4;

void callOutside(PreparedOp &prepared, llvm::StringRef callee, unsigned first) {
  Machine &machine = prepared.machine;
  Event event{prepared.op, callee.str()};
  for (const mlir::Value operand : prepared.op->getOperands().drop_front(first)) {
    const Value &value = prepared[operand];
    // A buffer that holds nothing yet can only be there to be filled.
    if (const auto splat = value.array ? splatOf(value.array) : std::nullopt; value.array)
      machine.access(prepared.op, value.array, value.array.isMemRef && splat && splat->taint);
    machine.retain(sizeof(Datum) + sizeof(Buffer));
    event.arguments.emplace_back(asArray(value, operand.getType()).clone());
  }
  machine.retain(2 * sizeof event);
  machine.outcome.events.push_back(std::move(event));
  machine.outcome.seededCalls += !prepared.results.empty();
  const uint64_t seed = mixed(mixed(machine.options.seed, callee), machine.callsOf[callee]++);
  for (const auto [index, type] : llvm::enumerate(prepared.op->getResultTypes())) {
    auto shaped = dyn_cast<mlir::ShapedType>(type);
    const Shape sizes(shaped && shaped.hasRank() ? shaped.getRank() : 1, kDynamicSize);
    prepared.give(
        valueFrom(machine, type, sizes, Seeding{mixed(seed, index), 0, kDynamicSize}, prepared.op),
        index);
  }
}

/// The arguments are the operands from `first` on.
Action callTo(PreparedOp &call, mlir::FunctionOpInterface callee, unsigned first) {
  if (!callee.isExternal())
    return [callee, first](PreparedOp &prepared) {
      for (auto [index, value] :
           llvm::enumerate(prepared.machine.call(callee, prepared.takeAll(first))))
        prepared.give(std::move(value), index);
    };
  if (Action action = first == 0 ? runnerFunction(callee.getName(), call.op) : Action())
    return action;
  return [name = callee.getName(), first](PreparedOp &prepared) {
    callOutside(prepared, name, first);
  };
}

mlir::FunctionOpInterface functionNamed(PreparedOp &prepared, mlir::SymbolRefAttr name) {
  return cast<mlir::FunctionOpInterface>(
      prepared.machine.symbols.lookupNearestSymbolFrom(prepared.op, name));
}

} // namespace

void addFunc(Ops &ops) {
  ops.addInert<func::ReturnOp>();
  ops.addPrepared<func::CallOp>([](PreparedOp &prepared, func::CallOp op) {
    return callTo(prepared, functionNamed(prepared, op.getCalleeAttr()), 0);
  });
  ops.add<func::ConstantOp>([](PreparedOp &prepared, func::ConstantOp op) {
    auto &functions = prepared.machine.functions;
    functions.insert(functionNamed(prepared, op.getValueAttr()));
    prepared.giveInteger(
        Machine::kFirstHandle +
        (llvm::find(functions, functionNamed(prepared, op.getValueAttr())) - functions.begin()));
  });
  ops.add<func::CallIndirectOp>([](PreparedOp &prepared, func::CallIndirectOp op) {
    const uint64_t handle = prepared.integer(op.getCallee()) - Machine::kFirstHandle;
    if (handle >= prepared.machine.functions.size())
      throw CannotRun("a function that comes from outside");
    callTo(prepared, cast<mlir::FunctionOpInterface>(prepared.machine.functions[handle]),
           1)(prepared);
  });
}

} // namespace irscope::interpreter
