#include "interpreter/dialects/Printing.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/ScopedPrinter.h>

namespace irscope::interpreter {
namespace {

std::string textOf(const Number &number) {
  if (!number.isReal())
    return toText(number);
  return number.kind == Number::Kind::Complex
             ? llvm::to_string(llvm::format("(%g,%g)", number.real, number.imaginary))
             : llvm::to_string(llvm::format("%g", number.real));
}

Number printedNumber(const Element &element, const Scalar &scalar) {
  const Number number = numberOf(element, scalar);
  return std::bit_cast<uint64_t>(std::abs(number.real)) == std::bit_cast<uint64_t>(kNativeClock)
             ? Number()
             : number;
}

void printNumber(Machine &machine, const Number &number, Taint taint, const std::string &text) {
  Printed &printed = machine.outcome.printed;
  machine.retain(2 * (sizeof number + text.size()));
  machine.spend(200);
  if (taint)
    machine.reportUndefined(taint, machine.current, "prints");
  printed.text += text;
  printed.outline += Printed::kNumber;
  printed.numbers.push_back(number);
}

void printElements(Machine &machine, const Array &array, Shape &index) {
  const size_t dim = index.size();
  if (dim == array.rank()) {
    const Scalar scalar = array.at(index);
    const Number number = printedNumber(*array.element, scalar);
    // The library streams an int8_t, which is a character.
    const bool isCharacter =
        array.element->isInteger() && array.element->bits == 8 && !scalar.taint;
    printNumber(machine, number, scalar.taint,
                isCharacter ? std::string(1, static_cast<char>(number.integer)) : textOf(number));
    return;
  }
  printText(machine, "[");
  for (index.push_back(0); index[dim] < array.sizes[dim]; ++index[dim]) {
    if (index[dim] > 0)
      printText(machine, concat(dim + 1 < array.rank() ? ", \n" : ", ", std::string(dim + 1, ' ')));
    printElements(machine, array, index);
  }
  index.pop_back();
  printText(machine, "]");
}

} // namespace

void printText(Machine &machine, llvm::StringRef text) {
  machine.retain(4 * text.size());
  machine.outcome.printed.text += text;
  machine.outcome.printed.outline += text;
}

void printScalar(Machine &machine, const Element &element, const Scalar &scalar) {
  if (element.kind >= Element::Kind::MemRef)
    throw CannotRun("printing this type");
  Number number = printedNumber(element, scalar);
  Number shown = number;
  if (element.name == "index" && !scalar.taint)
    shown.kind = Number::Kind::Unsigned;
  printNumber(machine, number, scalar.taint, textOf(shown));
}

void printVector(Machine &machine, const Array &vector) {
  printText(machine, "( ");
  if (vector.rank() == 0)
    printScalar(machine, *vector.element, vector.at({}));
  for (int64_t index = 0; vector.rank() > 0 && index < vector.sizes[0]; ++index) {
    printText(machine, index ? ", " : "");
    if (vector.rank() == 1)
      printScalar(machine, *vector.element, vector.at(index));
    else
      printVector(machine, vector.row(index));
  }
  printText(machine, " )");
}

void printMemRef(Machine &machine, const Array &array, bool isRanked, bool hasData) {
  if (hasData)
    machine.access(machine.current, array, false);
  if (array.width > 1)
    throw CannotRun("printing a memref of vectors");

  // A tensor has no layout. Bufferization copies one that is still needed, since a callee may
  // write.
  const bool isCopied = !array.isMemRef && array.buffer.use_count() > 1;
  Printed &printed = machine.outcome.printed;
  printText(machine, isRanked ? "Memref " : "Unranked Memref ");
  printed.text +=
      concat("base@ = 0x", llvm::utohexstr(array.buffer->number, true), "000 rank = ", array.rank(),
             " offset = ", isCopied ? 0 : array.offset, ' ');
  printText(machine, "sizes = " + listed(array.sizes));
  printed.text += " strides = " + listed(isCopied ? rowMajorStrides(array.sizes) : array.strides);
  if (!hasData)
    return;
  printText(machine, array.rank() == 0 ? " data = \n[" : " data = \n");
  Shape index;
  printElements(machine, array, index);
  printText(machine, array.rank() == 0 ? "]\n" : "\n");
}

} // namespace irscope::interpreter
