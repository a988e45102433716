#include "evaluate/dialects/Printing.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Regex.h>

namespace irscope::evaluate {
namespace {

std::string textOf(const Number &number) {
  std::string text;
  llvm::raw_string_ostream out(text);
  switch (number.kind) {
  case Number::Kind::Open:
    return "?";
  case Number::Kind::Signed:
    return concat(number.integer);
  case Number::Kind::Unsigned:
    return concat(static_cast<uint64_t>(number.integer));
  case Number::Kind::Complex:
    out << llvm::format("(%g,%g)", number.real, number.imaginary);
    return text;
  default:
    out << llvm::format("%g", number.real);
    return text;
  }
}

void printNumber(Step &step, const Number &number, Taint taint, const std::string &text) {
  Printed &printed = step.machine.outcome.printed;
  step.machine.retain(2 * (sizeof number + text.size()));
  step.machine.spend(200);
  if (taint)
    step.machine.reportOpen(taint, step.op, "prints");
  printed.text += text;
  printed.outline += Printed::kNumber;
  printed.numbers.push_back(number);
}

void printElements(Step &step, const Array &array, Shape &index) {
  const size_t dim = index.size();
  if (dim == array.rank()) {
    const Scalar scalar = array.at(index);
    const Number number = numberOf(*array.element, scalar);
    // The library streams an int8_t, which is a character.
    const bool isCharacter =
        array.element->isInteger() && array.element->bits == 8 && !scalar.taint;
    printNumber(step, number, scalar.taint,
                isCharacter ? std::string(1, static_cast<char>(number.integer)) : textOf(number));
    return;
  }
  printText(step, "[");
  for (index.push_back(0); index[dim] < array.sizes[dim]; ++index[dim]) {
    if (index[dim] > 0)
      printText(step, concat(dim + 1 < array.rank() ? ", \n" : ", ", std::string(dim + 1, ' ')));
    printElements(step, array, index);
  }
  index.pop_back();
  printText(step, "]");
}

void printMemRef(Step &step, bool hasData) {
  const mlir::Value operand = step.op->getOperand(0);
  const Array &array = hasData ? step.read(operand) : step[operand].array;
  if (array.width > 1)
    throw CannotRun("printing a memref of vectors");
  const bool isRanked = cast<mlir::ShapedType>(operand.getType()).hasRank();
  // A tensor has no layout. Bufferization copies one that is still needed, since a callee may
  // write.
  const bool isCopied = !array.isMemRef && array.buffer.use_count() > 1;
  Printed &printed = step.machine.outcome.printed;
  printText(step, isRanked ? "Memref " : "Unranked Memref ");
  printed.text +=
      concat("base@ = 0x", llvm::utohexstr(array.buffer->number, true), "000 rank = ", array.rank(),
             " offset = ", isCopied ? 0 : array.offset, ' ');
  printText(step, "sizes = " + listed(array.sizes));
  printed.text += " strides = " + listed(isCopied ? rowMajorStrides(array.sizes) : array.strides);
  if (!hasData)
    return;
  printText(step, array.rank() == 0 ? " data = \n[" : " data = \n");
  Shape index;
  printElements(step, array, index);
  printText(step, array.rank() == 0 ? "]\n" : "\n");
}

Action withoutOperands(llvm::StringRef name) {
  const char *text = llvm::StringSwitch<const char *>(name)
                         .Case("printOpen", "( ")
                         .Case("printClose", " )")
                         .Case("printComma", ", ")
                         .Case("printNewline", "\n")
                         .Default(nullptr);
  return text ? [text](Step &step) { printText(step, text); } : Action();
}

} // namespace

void printText(Step &step, llvm::StringRef text) {
  step.machine.retain(4 * text.size());
  step.machine.outcome.printed.text += text;
  step.machine.outcome.printed.outline += text;
}

void printScalar(Step &step, const Element &element, const Scalar &scalar) {
  if (element.kind >= Element::Kind::MemRef)
    throw CannotRun("printing this type");
  Number number = numberOf(element, scalar);
  Number shown = number;
  if (element.name == "index" && !scalar.taint)
    shown.kind = Number::Kind::Unsigned;
  printNumber(step, number, scalar.taint, textOf(shown));
}

void printVector(Step &step, const Array &vector) {
  printText(step, "( ");
  if (vector.rank() == 0)
    printScalar(step, *vector.element, vector.at({}));
  for (int64_t index = 0; vector.rank() > 0 && index < vector.sizes[0]; ++index) {
    printText(step, index ? ", " : "");
    if (vector.rank() == 1)
      printScalar(step, *vector.element, vector.at(index));
    else
      printVector(step, vector.row(index));
  }
  printText(step, " )");
}

Action runnerFunction(llvm::StringRef name, mlir::Operation *call) {
  name.consume_front("_mlir_ciface_");
  if (name == "rtclock" && call->getNumResults() == 1 && call->getResult(0).getType().isF64())
    return [](Step &step) { step.give(step.machine.open(Openness::Clock, step.op)); };
  if (call->getNumResults() > 0 || call->getNumOperands() > 1)
    return {};
  if (call->getNumOperands() == 0)
    return withoutOperands(name);
  const mlir::Type type = call->getOperand(0).getType();
  if (isa<mlir::BaseMemRefType, mlir::TensorType>(type)) {
    if (!llvm::Regex("^printMemref(Shape|[1-9]d)?(I8|I16|I32|I64|Ind|B?F16|F32|F64|C32|C64)$")
             .match(name))
      return {};
    return [hasData = !name.contains("Shape")](Step &step) { printMemRef(step, hasData); };
  }
  // This one writes a rate to the error stream.
  if (name == "printFlops")
    return [](Step &) {};
  if (!type.isIntOrIndexOrFloat() || !llvm::Regex("^print(I64|U64|B?F16|F32|F64)$").match(name))
    return {};
  return [&element = elementOf(type), name](Step &step) {
    const Scalar &scalar = step.operands[0]->scalar;
    Number number = numberOf(element, scalar);
    if (element.isInteger() && !scalar.taint)
      number.kind = name == "printU64" ? Number::Kind::Unsigned : Number::Kind::Signed;
    printNumber(step, number, scalar.taint, textOf(number));
  };
}

} // namespace irscope::evaluate
