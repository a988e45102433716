#include "interpreter/Interpreter.h"

#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::interpreter {
namespace {

Value givenValue(Machine &machine, mlir::Attribute attribute, mlir::Type type, size_t position) {
  auto typed = dyn_cast<mlir::TypedAttr>(attribute);
  auto shaped = dyn_cast<mlir::ShapedType>(type);
  if (typed && &elementOf(typed.getType()) == &elementOf(type)) {
    Value value = valueOf(machine, attribute);
    if (!shaped && !value.array)
      return value;
    if (shaped && value.array && !isa<mlir::VectorType>(shaped.getElementType()) &&
        (!shaped.hasRank() || fits(value.array, mlir::RankedTensorType::get(
                                                    shaped.getShape(), shaped.getElementType())))) {
      Array array = laidOut(shaped, value.array);
      if (array.isMemRef)
        machine.adopt(array, nullptr, Buffer::Home::Outside);
      return array;
    }
  }
  std::string why;
  llvm::raw_string_ostream(why) << "argument " << position << " must be of type " << type;
  throw CannotRun(why);
}

Value argumentValue(Machine &machine, const Argument &argument, mlir::BlockArgument parameter) {
  const mlir::Type type = parameter.getType();
  if (const auto *seeded = std::get_if<Seeded>(&argument))
    return valueFrom(machine, type, seeded->sizes, seeded->seeding, nullptr);
  if (const auto *unwritten = std::get_if<Unwritten>(&argument))
    return valueFrom(
        machine, type, unwritten->sizes,
        machine.undefined(Undefinedness::Unwritten, parameter.getOwner()->getParentOp()), nullptr);
  if (const auto *strided = std::get_if<Strided>(&argument))
    return givenValue(
        machine, strided->elements,
        mlir::MemRefType(mlir::MemRefType::Builder(cast<mlir::MemRefType>(type))
                             .setLayout(cast<mlir::StridedLayoutAttr>(strided->layout))),
        parameter.getArgNumber());
  return givenValue(machine, std::get<mlir::Attribute>(argument), type, parameter.getArgNumber());
}

void runFunction(Machine &machine, mlir::FunctionOpInterface function,
                 llvm::ArrayRef<Argument> arguments) {
  Outcome &outcome = machine.outcome;
  if (!function || function.isExternal())
    throw CannotRun("it has no body");
  if (arguments.size() != function.getNumArguments())
    throw CannotRun(concat("it takes ", counted(function.getNumArguments(), "argument"), ", not ",
                           arguments.size()));
  std::vector<Value> values;
  std::vector<Array> held;
  for (const auto [argument, parameter] : llvm::zip(arguments, function.getArguments())) {
    values.push_back(argumentValue(machine, argument, parameter));
    held.push_back(asArray(values.back(), parameter.getType()));
    outcome.arguments.emplace_back(held.back().isMemRef ? held.back().clone() : held.back());
  }
  const std::vector<Value> results = machine.call(function, std::move(values));
  mlir::Operation *exit = machine.returnedBy;
  for (const auto [result, type] : llvm::zip(results, exit->getOperandTypes())) {
    const Array array = asArray(result, type);
    machine.access(exit, array, false);
    if (const Taint taint = firstTaint(array))
      machine.reportUndefined(taint, exit,
                              concat("returns, in result ", outcome.results.size(), ','));
    outcome.results.emplace_back(array);
  }
  for (auto [position, array] : llvm::enumerate(held)) {
    if (array.buffer->isClobbered)
      array = Array::make(*array.element, array.sizes, Scalar{{}, 1}, array.width);
    else if (const Taint taint = array.buffer->isFreed ? 0 : firstTaint(array))
      machine.reportUndefined(taint, exit, concat("leaves, in argument ", position, ','));
    outcome.finalArguments.emplace_back(array);
  }
}

} // namespace

Outcome run(mlir::Operation *function, llvm::ArrayRef<Argument> arguments, const Options &options) {
  Outcome outcome;
  setMemoryLimit(options.memoryBytes);
  Machine machine(options, outcome);
  machine.current = function;
  const auto stopAtLimit = [&](const char *why) {
    outcome.ending = Ending::Limit;
    outcome.message = concat("The run was stopped at ", named(machine.current), ": ", why, '.');
  };
  try {
    runFunction(machine, dyn_cast<mlir::FunctionOpInterface>(function), arguments);
    outcome.ending = Ending::Returned;
    return outcome;
  } catch (const Faulted &) {
    outcome.ending = Ending::Faulted;
  } catch (const CannotRun &error) {
    outcome.ending = Ending::CannotRun;
    outcome.message = concat("irscope cannot run ", named(machine.current),
                             *error.what() ? ": " : "", error.what(), '.');
  } catch (const LimitReached &error) {
    stopAtLimit(error.what());
  } catch (const std::bad_alloc &) {
    stopAtLimit("the system has no more memory");
  }
  outcome.stoppedAt = machine.current;
  outcome.results.clear();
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

} // namespace irscope::interpreter
