#include "interpreter/EntryCall.h"

#include "interpreter/dialects/llvm/Conventions.h"
#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Plan.h"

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

Value seededValue(Machine &machine, const Seeded &seeded, mlir::Type type,
                  llvm::ArrayRef<Array> earlier) {
  Value value = valueFrom(machine, type, seeded.sizes, seeded.seeding, nullptr, seeded.hasGaps);
  if (!value.array)
    return seeded.zeroed.empty() ? value : Scalar();
  if (!seeded.zeroed.empty()) {
    const Array dense = value.array.scalars().clone();
    for (const auto [first, end] : seeded.zeroed)
      fill(dense.reshaped({dense.count()}).slice({first}, {end - first}), Scalar());
    copy(dense, value.array.scalars());
  }
  if (seeded.sharesWith && value.array.isMemRef) {
    Array shared = value.array;
    shared.buffer = earlier[*seeded.sharesWith].buffer;
    shared.shift += seeded.sharedFrom * shared.elementBytes();
    shared.buffer->growTo(static_cast<int64_t>(shared.span().second));
    if (shared.isInsideBuffer())
      return shared;
  }
  return value;
}

Value argumentValue(Machine &machine, const Argument &argument, mlir::Type type,
                    llvm::ArrayRef<Array> earlier) {
  if (const auto *seeded = std::get_if<Seeded>(&argument))
    return seededValue(machine, *seeded, type, earlier);
  if (const auto *unwritten = std::get_if<Unwritten>(&argument))
    return valueFrom(machine, type, unwritten->sizes,
                     machine.undefined(Undefinedness::Unwritten, machine.current), nullptr);
  if (const auto *strided = std::get_if<Strided>(&argument))
    return givenValue(
        machine, strided->elements,
        mlir::MemRefType(mlir::MemRefType::Builder(cast<mlir::MemRefType>(type))
                             .setLayout(cast<mlir::StridedLayoutAttr>(strided->layout))),
        earlier.size());
  return givenValue(machine, std::get<mlir::Attribute>(argument), type, earlier.size());
}

} // namespace

EntryCall::EntryCall(Machine &machine, const Callee &callee, llvm::ArrayRef<Argument> arguments)
    : machine_(machine), callee_(callee) {
  if (!callee.type || callee.op->getRegion(0).empty())
    throw CannotRun("it has no body");
  if (arguments.size() != callee.type.getNumInputs())
    throw CannotRun(concat("it takes ", counted(callee.type.getNumInputs(), "argument"), ", not ",
                           arguments.size()));
  for (const auto [argument, type] : llvm::zip(arguments, callee.type.getInputs())) {
    values_.push_back(argumentValue(machine, argument, type, held_));
    const Array &held = held_.emplace_back(asArray(values_.back(), type));
    machine.outcome.arguments.emplace_back(held.isMemRef ? held.clone() : held);
  }
}

void EntryCall::make(llvm::function_ref<std::vector<Value>(std::vector<Value>)> invoke) {
  const std::vector<Value> results = callLowered(machine_, callee_, std::move(values_), invoke);
  Outcome &outcome = machine_.outcome;
  for (const auto [result, type] : llvm::zip(results, callee_.type.getResults())) {
    const Array array = asArray(result, type);
    machine_.access(exit(), array, false);
    if (const Taint taint = firstTaint(array))
      machine_.reportUndefined(taint, exit(),
                               concat("returns, in result ", outcome.results.size(), ','));
    outcome.results.emplace_back(array);
  }
}

void EntryCall::noteFinalArguments() {
  for (auto [position, array] : llvm::enumerate(held_)) {
    if (array.buffer->isClobbered)
      array = Array::make(*array.element, array.sizes, Scalar{{}, 1}, array.width);
    else if (const Taint taint = array.buffer->isFreed ? 0 : firstTaint(array))
      machine_.reportUndefined(taint, exit(), concat("leaves, in argument ", position, ','));
    machine_.outcome.finalArguments.emplace_back(array);
  }
}

void runToEnd(Machine &machine, llvm::function_ref<void()> work) {
  Outcome &outcome = machine.outcome;
  const auto stopAtLimit = [&](const char *why) {
    outcome.ending = Ending::Limit;
    outcome.message = concat("The run was stopped at ", named(machine.current), ": ", why, '.');
  };
  try {
    outcome.ending = Ending::Returned;
    work();
    return;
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
}

} // namespace irscope::interpreter
