#include "interpreter/machine/Constants.h"

#include "interpreter/machine/Layout.h"

#include <mlir/IR/DialectResourceBlobManager.h>

namespace irscope::interpreter {
namespace {

Scalar scalarOf(const Element &element, mlir::Attribute attribute) {
  Scalar scalar;
  auto parts = dyn_cast<mlir::ArrayAttr>(attribute);
  if (auto integer = dyn_cast<mlir::IntegerAttr>(attribute); integer && element.isInteger()) {
    scalar.bits = element.fromPattern(integer.getValue());
  } else if (auto real = dyn_cast<mlir::FloatAttr>(attribute); real && element.isFloat()) {
    scalar.bits = element.fromPattern(real.getValue().bitcastToAPInt());
  } else if (parts && parts.size() == 2 && element.part) {
    scalar.bits.complex = {element.part->toDouble(scalarOf(*element.part, parts[0]).bits),
                           element.part->toDouble(scalarOf(*element.part, parts[1]).bits)};
  } else {
    throw CannotRun("a constant of this kind");
  }
  return scalar;
}

bool fillFromBytes(const Array &array, llvm::ArrayRef<char> bytes) {
  if (std::ssize(bytes) != array.buffer->bytes() || bytes.empty())
    return false;
  array.buffer->discard();
  std::memcpy(array.buffer->data(), bytes.data(), bytes.size());
  return true;
}

Array arrayOf(Machine &machine, mlir::ElementsAttr elements) {
  const mlir::ShapedType type = elements.getShapedType();
  auto vector = dyn_cast<mlir::VectorType>(type);
  Array array = Array::make(type, vector ? shapeOf(vector) : Shape(type.getShape()));
  array.isMemRef = false;
  const Element &element = *array.element;
  if (auto resource = dyn_cast<mlir::DenseResourceElementsAttr>(elements)) {
    if (const mlir::AsmResourceBlob *blob = resource.getRawHandle().getBlob()) {
      if (!fillFromBytes(array, blob->getData()) && array.count() > 0)
        throw CannotRun("a resource whose size is not that of its type");
      return array;
    }
    // Integers are mostly indices, and a row of floats may be variances.
    ++machine.outcome.seededConstants;
    // A context that knows the name already adds a number to it.
    const llvm::StringRef key = resource.getRawHandle().getKey();
    array.buffer->reset(
        Seeding{mixed(machine.options.seed, key.starts_with("__elided__") ? "" : key), 0, 2,
                type.getRank() <= 1});
    return array;
  }
  auto dense = dyn_cast<mlir::DenseIntOrFPElementsAttr>(elements);
  if (dense && dense.isSplat()) {
    array.buffer->reset(scalarOf(element, dense.getSplatValue<mlir::Attribute>()));
  } else if (!dense || element.bits != 8 * element.bytes ||
             !fillFromBytes(array, dense.getRawData())) {
    const auto values = elements.tryGetValues<mlir::Attribute>();
    if (!values)
      throw CannotRun("a constant of this kind");
    for (const auto [position, value] : llvm::enumerate(*values)) {
      machine.spend(100);
      array.setFlat(position, scalarOf(element, value));
    }
  }
  return array;
}

} // namespace

Value valueOf(Machine &machine, mlir::Attribute attribute) {
  if (auto elements = dyn_cast<mlir::ElementsAttr>(attribute))
    return arrayOf(machine, elements);
  if (auto typed = dyn_cast<mlir::TypedAttr>(attribute))
    return scalarOf(elementOf(typed.getType()), attribute);
  throw CannotRun("a constant of this kind");
}

Array laidOut(mlir::ShapedType type, const Array &contents) {
  Array array = Array::make(type, contents.sizes);
  copy(contents, array);
  return array;
}

Value valueFrom(Machine &machine, mlir::Type type, Indices sizes, const Buffer::Start &start,
                mlir::Operation *owner, bool hasGaps) {
  if (isAggregate(type))
    return makeAggregate(type, start);
  const Element &element = elementOf(type);
  auto shaped = dyn_cast<mlir::ShapedType>(type);
  if (element.kind == Element::Kind::MemRef && std::holds_alternative<Seeding>(start))
    throw CannotRun("seeded memrefs inside a memref");
  if (!shaped)
    return Array::make(element, {}, start).flat(0);
  Shape shape(shaped.hasRank() ? shaped.getShape() : sizes);
  if (auto vector = dyn_cast<mlir::VectorType>(type))
    shape = shapeOf(vector);
  for (const auto [dim, size] : llvm::enumerate(shape)) {
    if (mlir::ShapedType::isDynamic(size) && dim < sizes.size())
      size = sizes[dim];
    if (size < 0)
      throw CannotRun("a dynamic size that was not given");
  }
  Array array = Array::make(shaped, shape, start, hasGaps);
  if (array.isMemRef)
    machine.adopt(array, owner, Buffer::Home::Outside);
  return array;
}

bool fits(const Array &array, mlir::ShapedType type) {
  if (!type.hasRank())
    return true;
  const auto allows = [](int64_t fixed, int64_t actual) {
    return mlir::ShapedType::isDynamic(fixed) || fixed == actual;
  };
  if (!llvm::equal(type.getShape(), array.sizes, allows))
    return false;
  auto memref = dyn_cast<mlir::MemRefType>(type);
  if (!memref || array.count() == 0)
    return true;
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(memref.getStridesAndOffset(strides, offset)))
    throw CannotRun("a layout that is not strided");
  for (size_t dim = 0; dim < array.rank(); ++dim)
    if (array.sizes[dim] > 1 && !allows(strides[dim], array.strides[dim]))
      return false;
  return allows(offset, array.offset);
}

} // namespace irscope::interpreter
