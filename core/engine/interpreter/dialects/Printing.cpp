#include "interpreter/dialects/Printing.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Regex.h>

namespace irscope::interpreter {
namespace {

std::string textOf(const Number &number) {
  std::string text;
  llvm::raw_string_ostream out(text);
  switch (number.kind) {
  case Number::Kind::Undefined:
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

void printNumber(PreparedOp &prepared, const Number &number, Taint taint, const std::string &text) {
  Printed &printed = prepared.machine.outcome.printed;
  prepared.machine.retain(2 * (sizeof number + text.size()));
  prepared.machine.spend(200);
  if (taint)
    prepared.machine.reportUndefined(taint, prepared.op, "prints");
  printed.text += text;
  printed.outline += Printed::kNumber;
  printed.numbers.push_back(number);
}

void printElements(PreparedOp &prepared, const Array &array, Shape &index) {
  const size_t dim = index.size();
  if (dim == array.rank()) {
    const Scalar scalar = array.at(index);
    const Number number = numberOf(*array.element, scalar);
    // The library streams an int8_t, which is a character.
    const bool isCharacter =
        array.element->isInteger() && array.element->bits == 8 && !scalar.taint;
    printNumber(prepared, number, scalar.taint,
                isCharacter ? std::string(1, static_cast<char>(number.integer)) : textOf(number));
    return;
  }
  printText(prepared, "[");
  for (index.push_back(0); index[dim] < array.sizes[dim]; ++index[dim]) {
    if (index[dim] > 0)
      printText(prepared,
                concat(dim + 1 < array.rank() ? ", \n" : ", ", std::string(dim + 1, ' ')));
    printElements(prepared, array, index);
  }
  index.pop_back();
  printText(prepared, "]");
}

void printMemRef(PreparedOp &prepared, bool hasData) {
  const mlir::Value operand = prepared.op->getOperand(0);
  const Array &array = hasData ? prepared.read(operand) : prepared[operand].array;
  if (array.width > 1)
    throw CannotRun("printing a memref of vectors");
  const bool isRanked = cast<mlir::ShapedType>(operand.getType()).hasRank();
  // A tensor has no layout. Bufferization copies one that is still needed, since a callee may
  // write.
  const bool isCopied = !array.isMemRef && array.buffer.use_count() > 1;
  Printed &printed = prepared.machine.outcome.printed;
  printText(prepared, isRanked ? "Memref " : "Unranked Memref ");
  printed.text +=
      concat("base@ = 0x", llvm::utohexstr(array.buffer->number, true), "000 rank = ", array.rank(),
             " offset = ", isCopied ? 0 : array.offset, ' ');
  printText(prepared, "sizes = " + listed(array.sizes));
  printed.text += " strides = " + listed(isCopied ? rowMajorStrides(array.sizes) : array.strides);
  if (!hasData)
    return;
  printText(prepared, array.rank() == 0 ? " data = \n[" : " data = \n");
  Shape index;
  printElements(prepared, array, index);
  printText(prepared, array.rank() == 0 ? "]\n" : "\n");
}

Action withoutOperands(llvm::StringRef name) {
  const char *text = llvm::StringSwitch<const char *>(name)
                         .Case("printOpen", "( ")
                         .Case("printClose", " )")
                         .Case("printComma", ", ")
                         .Case("printNewline", "\n")
                         .Default(nullptr);
  return text ? [text](PreparedOp &prepared) { printText(prepared, text); } : Action();
}

} // namespace

void printText(PreparedOp &prepared, llvm::StringRef text) {
  prepared.machine.retain(4 * text.size());
  prepared.machine.outcome.printed.text += text;
  prepared.machine.outcome.printed.outline += text;
}

void printScalar(PreparedOp &prepared, const Element &element, const Scalar &scalar) {
  if (element.kind >= Element::Kind::MemRef)
    throw CannotRun("printing this type");
  Number number = numberOf(element, scalar);
  Number shown = number;
  if (element.name == "index" && !scalar.taint)
    shown.kind = Number::Kind::Unsigned;
  printNumber(prepared, number, scalar.taint, textOf(shown));
}

void printVector(PreparedOp &prepared, const Array &vector) {
  printText(prepared, "( ");
  if (vector.rank() == 0)
    printScalar(prepared, *vector.element, vector.at({}));
  for (int64_t index = 0; vector.rank() > 0 && index < vector.sizes[0]; ++index) {
    printText(prepared, index ? ", " : "");
    if (vector.rank() == 1)
      printScalar(prepared, *vector.element, vector.at(index));
    else
      printVector(prepared, vector.row(index));
  }
  printText(prepared, " )");
}

Action runnerFunction(llvm::StringRef name, mlir::Operation *call) {
  name.consume_front("_mlir_ciface_");
  if (name == "rtclock" && call->getNumResults() == 1 && call->getResult(0).getType().isF64())
    return [](PreparedOp &prepared) {
      prepared.give(prepared.machine.undefined(Undefinedness::Clock, prepared.op));
    };
  if (call->getNumResults() > 0 || call->getNumOperands() > 1)
    return {};
  if (call->getNumOperands() == 0)
    return withoutOperands(name);
  const mlir::Type type = call->getOperand(0).getType();
  if (isa<mlir::BaseMemRefType, mlir::TensorType>(type)) {
    if (!llvm::Regex("^printMemref(Shape|[1-9]d)?(I8|I16|I32|I64|Ind|B?F16|F32|F64|C32|C64)$")
             .match(name))
      return {};
    return [hasData = !name.contains("Shape")](PreparedOp &prepared) {
      printMemRef(prepared, hasData);
    };
  }
  // This one writes a rate to the error stream.
  if (name == "printFlops")
    return [](PreparedOp &) {};
  if (!type.isIntOrIndexOrFloat() || !llvm::Regex("^print(I64|U64|B?F16|F32|F64)$").match(name))
    return {};
  return [&element = elementOf(type), name](PreparedOp &prepared) {
    const Scalar &scalar = prepared.operands[0]->scalar;
    Number number = numberOf(element, scalar);
    if (element.isInteger() && !scalar.taint)
      number.kind = name == "printU64" ? Number::Kind::Unsigned : Number::Kind::Signed;
    printNumber(prepared, number, scalar.taint, textOf(number));
  };
}

} // namespace irscope::interpreter
