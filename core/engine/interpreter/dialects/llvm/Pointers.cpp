#include "interpreter/dialects/llvm/Pointers.h"

#include "interpreter/machine/Constants.h"

#include <mlir/Dialect/LLVMIR/LLVMTypes.h>

namespace irscope::interpreter {

namespace {

/// The elements of a vector lie bit by bit, with the first in the lowest bits.
void moveRow(Machine &machine, const Place &place, const Array &row, bool writes) {
  const Element &element = *row.element;
  const int64_t count = row.count();
  if (element.bits == 8 * element.bytes) {
    const Array cells = cellsAt(machine, place, element, count, writes);
    return writes ? copy(row, cells) : copy(cells, row);
  }
  const Array bytes =
      cellsAt(machine, place, machine.byteElement, (count * element.bits + 7) / 8, writes);
  llvm::APInt all(8 * bytes.count(), 0);
  const Taint taint = firstTaint(writes ? row : bytes);
  const auto repack = [&](const Array &from, const Array &to) {
    for (int64_t index = 0; index < from.count(); ++index)
      all.insertBits(from.element->toPattern(from.flat(index).bits), index * from.element->bits);
    for (int64_t index = 0; index < to.count(); ++index)
      to.setFlat(index, {to.element->fromPattern(
                             all.extractBits(to.element->bits, index * to.element->bits)),
                         taint});
  };
  return writes ? repack(row, bytes) : repack(bytes, row);
}

void moveVector(Machine &machine, Place place, mlir::VectorType type, const Array &vector,
                bool writes) {
  if (vector.rank() <= 1)
    return moveRow(machine, place, vector.reshaped({vector.count()}), writes);
  const Indices rows = Indices(vector.sizes).drop_back();
  const int64_t step = layoutOf(type).bytes / countOf(rows);
  forEachIndex(rows, [&](Indices index) {
    moveRow(machine, place, vector.row(index), writes);
    place.byte += step;
  });
}

} // namespace

Place placeOf(Machine &machine, const Scalar &pointer) {
  if (machine.observer)
    throw CannotRun("a picture does not show pointers");
  if (pointer.taint)
    machine.failOnUndefined(pointer.taint, machine.current);
  const int64_t address = pointer.bits.integer;
  std::shared_ptr<Buffer> buffer = machine.bufferAt(address);
  if (!buffer)
    machine.fail(FaultKind::OutOfBounds, machine.current,
                 address ? "uses a pointer that points into no allocation" : "uses a null pointer");
  const int64_t byte = address - buffer->address;
  return {std::move(buffer), byte};
}

Scalar pointerTo(Machine &machine, const Place &place) {
  return Scalar::ofInteger(machine.addressOf(place.buffer) + place.byte);
}

Array cellsAt(Machine &machine, const Place &place, const Element &element, int64_t count,
              bool writes, bool isAtomic) {
  if (!place.buffer->isFreed)
    place.buffer->prepareFor(element, place.byte, machine.byteElement);
  Array cells{place.buffer, &element, {count}, {1}, 0, 1, place.byte};
  if (isAtomic)
    machine.access(machine.current, cells.reshaped({}), {}, writes, true);
  else
    machine.access(machine.current, cells, writes);
  return cells;
}

Value load(Machine &machine, const Place &place, mlir::Type type) {
  if (isAggregate(type)) {
    const Array aggregate = makeAggregate(type, Scalar());
    copyBytes(machine, place, placeIn(aggregate), aggregate.count());
    return aggregate;
  }
  auto vector = dyn_cast<mlir::VectorType>(type);
  if (!vector)
    return cellsAt(machine, place, cellOf(type), 1, false).flat(0);
  const Array result = Array::make(cellOf(type), shapeOf(vector));
  moveVector(machine, place, vector, result, false);
  return result;
}

void store(Machine &machine, const Place &place, mlir::Type type, const Value &value) {
  if (isAggregate(type))
    copyBytes(machine, placeIn(value.array), place, value.array.count());
  else if (auto vector = dyn_cast<mlir::VectorType>(type))
    moveVector(machine, place, vector, value.array.dense(), true);
  else
    cellsAt(machine, place, cellOf(type), 1, true).setFlat(0, value.scalar);
}

void copyBytes(Machine &machine, const Place &from, const Place &to, int64_t bytes) {
  if (bytes < 0)
    machine.fail(FaultKind::OutOfBounds, machine.current, concat("copies ", bytes, " bytes"));
  if (bytes == 0)
    return;
  // In the largest pieces that fit, so that neither buffer has to track single bytes.
  const unsigned grain = std::max(from.buffer->grain(), to.buffer->grain());
  const unsigned pieceBytes =
      1U << std::countr_zero<uint64_t>(bytes | from.byte | to.byte | 1U << grain);
  const Element &own = from.buffer->element();
  const Element &piece = own.bytes == pieceBytes && own.isPlain
                             ? own
                             : integerElement(machine.current->getContext(), 8 * pieceBytes);
  const Array source = cellsAt(machine, from, piece, bytes / pieceBytes, false);
  copy(source, cellsAt(machine, to, piece, bytes / pieceBytes, true));
}

Value reinterpreted(Machine &machine, const Value &value, mlir::Type from, mlir::Type to) {
  const Array bytes =
      Array::make(machine.byteElement, {std::max(layoutOf(from).bytes, layoutOf(to).bytes)});
  store(machine, placeIn(bytes), from, value);
  return load(machine, placeIn(bytes), to);
}

Value constantOf(Machine &machine, mlir::Attribute attribute, mlir::Type type) {
  if (auto text = dyn_cast<mlir::StringAttr>(attribute)) {
    const Array bytes = makeAggregate(type, Scalar());
    for (const auto [position, character] :
         llvm::enumerate(text.getValue().take_front(bytes.count())))
      bytes.setFlat(position, {bytes.element->fromInteger(character)});
    return bytes;
  }
  if (auto members = dyn_cast<mlir::ArrayAttr>(attribute); members && isAggregate(type)) {
    const Array aggregate = makeAggregate(type, Scalar());
    for (const auto [index, each] : llvm::enumerate(members)) {
      const Member member = memberOf(type, {static_cast<int64_t>(index)});
      store(machine, placeIn(aggregate, member.byte), member.type,
            constantOf(machine, each, member.type));
    }
    return aggregate;
  }
  if (auto integer = dyn_cast<mlir::IntegerAttr>(attribute); integer && type.isInteger())
    return Scalar{cellOf(type).fromPattern(integer.getValue().sextOrTrunc(cellOf(type).bits))};
  Value value = valueOf(machine, attribute);
  const mlir::Type own = cast<mlir::TypedAttr>(attribute).getType();
  if (own == type)
    return value;
  mlir::Type inner = type;
  while (auto array = dyn_cast<mlir::LLVM::LLVMArrayType>(inner))
    inner = array.getElementType();
  if (isAggregate(inner) || cellOf(inner).bits != elementOf(own).bits)
    throw CannotRun("a constant of this kind");
  if (!value.array)
    return reinterpreted(machine, value, own, type);
  // As rows of the innermost type.
  auto vector = dyn_cast<mlir::VectorType>(inner);
  const int64_t length = vector ? countOf(shapeOf(vector)) : 1;
  const Shape sizes{layoutOf(type).bytes / layoutOf(inner).bytes, length};
  if (countOf(sizes) != value.array.count())
    throw CannotRun("a constant of this kind");
  return reinterpreted(machine, value.array.reshaped(sizes),
                       mlir::VectorType::get(sizes, mlir::getElementTypeOrSelf(own)), type);
}

} // namespace irscope::interpreter
