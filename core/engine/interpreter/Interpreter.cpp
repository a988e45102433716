#include "interpreter/Interpreter.h"

#include "interpreter/EntryCall.h"
#include "interpreter/dialects/Globals.h"
#include "interpreter/dialects/Library.h"
#include "interpreter/machine/Ops.h"
#include "interpreter/machine/Rounding.h"

#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::interpreter {

Callee::Callee(mlir::Operation *function) : op(function) {
  if (auto typed = dyn_cast<mlir::FunctionOpInterface>(function))
    type =
        mlir::FunctionType::get(op->getContext(), typed.getArgumentTypes(), typed.getResultTypes());
}

Outcome run(const Callee &callee, llvm::ArrayRef<Argument> arguments, const Options &options) {
  Outcome outcome;
  Machine machine(options, outcome, callee.op);
  std::optional<RandomRounder> rounder;
  if (options.rounding)
    rounder.emplace(*options.rounding, outcome, callee.op->getContext());
  runToEnd(machine, [&] {
    EntryCall call(machine, callee, arguments);
    call.make(
        [&](std::vector<Value> values) { return machine.call(callee.op, std::move(values)); });
    call.noteFinalArguments();
    noteGlobals(machine, callee.op->getParentOp());
  });
  return outcome;
}

mlir::Operation *firstUnknownOp(mlir::Operation *function) {
  mlir::SymbolTableCollection symbols;
  llvm::SetVector<mlir::Operation *> functions;
  functions.insert(function);
  mlir::Operation *unknown = nullptr;
  for (size_t next = 0; next < functions.size() && !unknown; ++next)
    functions[next]->getRegion(0).walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      if (!Ops::all().knows(op)) {
        unknown = op;
        return mlir::WalkResult::interrupt();
      }
      if (auto call = dyn_cast<mlir::CallOpInterface>(op))
        if (mlir::Operation *callee = call.resolveCallableInTable(&symbols);
            isa_and_nonnull<mlir::FunctionOpInterface>(callee))
          functions.insert(callee);
      return mlir::WalkResult::advance();
    });
  return unknown;
}

std::set<std::string> mathFunctionsIn(mlir::Operation *root) {
  std::set<std::string> names;
  root->walk([&](mlir::Operation *op) {
    auto function = dyn_cast<mlir::FunctionOpInterface>(op);
    const std::string name =
        function && function.isExternal() ? mathOpOf(function) : op->getName().getStringRef().str();
    if (const llvm::StringRef original = Ops::all().originalOf(name); original.starts_with("math."))
      names.emplace(original);
  });
  return names;
}

} // namespace irscope::interpreter
