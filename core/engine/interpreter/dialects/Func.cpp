#include "interpreter/dialects/Library.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

// Calls, in the func and the LLVM dialect.
namespace {

namespace func = mlir::func;
using mlir::FunctionOpInterface;

/// The arguments are the operands from `first` on.
Action callTo(PreparedOp &call, FunctionOpInterface callee, unsigned first) {
  if (const std::string name = callee.isExternal() && first == 0 ? mathOpOf(callee) : "";
      !name.empty()) {
    Signature types{nullptr, {}, {&elementOf(callee.getResultTypes()[0])}};
    types.in.assign(callee.getNumArguments(), &elementOf(callee.getArgumentTypes()[0]));
    return actionOf(call, Ops::all().kernelOf(name, std::move(types)));
  }
  if (call.operands.size() - first != callee.getNumArguments() ||
      call.results.size() != callee.getNumResults())
    throw CannotRun("a call with other arguments than its callee declares");
  const Routine routine =
      callee.isExternal() ? routineOf(call.machine, callee)
                          : std::bind_front(&Machine::call, &call.machine, callee.getOperation());
  return [routine, first](PreparedOp &prepared) {
    for (auto [index, value] : llvm::enumerate(routine(prepared.takeAll(first))))
      prepared.give(std::move(value), index);
  };
}

FunctionOpInterface functionNamed(PreparedOp &prepared, mlir::SymbolRefAttr name) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(
      prepared.machine.symbols.lookupNearestSymbolFrom(prepared.op, name));
  if (!function)
    throw CannotRun("a symbol that is no function");
  return function;
}

/// The callee is operand 0.
void callIndirectly(PreparedOp &prepared) {
  const uint64_t handle = prepared.integer(prepared.operands[0]->scalar) - Machine::kFirstHandle;
  if (handle >= prepared.machine.functions.size())
    throw CannotRun("a function that comes from outside");
  callTo(prepared, cast<FunctionOpInterface>(prepared.machine.functions[handle]), 1)(prepared);
}

} // namespace

void addFunc(Ops &ops) {
  ops.addInert<func::ReturnOp, mlir::LLVM::ReturnOp>();
  ops.addPrepared<func::CallOp, mlir::LLVM::CallOp>([](PreparedOp &prepared, auto op) -> Action {
    if (!op.getCalleeAttr())
      return callIndirectly;
    return callTo(prepared, functionNamed(prepared, op.getCalleeAttr()), 0);
  });
  ops.add<func::CallIndirectOp>([](PreparedOp &prepared, auto) { callIndirectly(prepared); });
  ops.add<func::ConstantOp>([](PreparedOp &prepared, func::ConstantOp op) {
    prepared.give(prepared.machine.handleOf(functionNamed(prepared, op.getValueAttr())));
  });
}

} // namespace irscope::interpreter
