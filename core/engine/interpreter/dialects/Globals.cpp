#include "interpreter/dialects/Globals.h"

#include "interpreter/dialects/llvm/Pointers.h"
#include "interpreter/machine/Constants.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace irscope::interpreter {

namespace {

Buffer::Start seedingOfExternal(Machine &machine, llvm::StringRef name) {
  ++machine.outcome.seededConstants;
  return Seeding{mixed(machine.options.seed, name)};
}

Array cellsOf(Machine &machine, mlir::memref::GlobalOp global) {
  const mlir::MemRefType type = global.getType();
  if (global.isExternal())
    return Array::make(type, type.getShape(), seedingOfExternal(machine, global.getSymName()));
  if (global.isUninitialized())
    return Array::make(type, type.getShape(), machine.undefined(Undefinedness::Unwritten, global));
  return laidOut(type, valueOf(machine, *global.getInitialValue()).array);
}

/// Nested arrays as one array of their innermost scalars; anything else as bytes.
Array cellsFor(mlir::Type type, const Buffer::Start &start) {
  Shape sizes;
  mlir::Type inner = type;
  while (auto array = dyn_cast<mlir::LLVM::LLVMArrayType>(inner)) {
    sizes.push_back(array.getNumElements());
    inner = array.getElementType();
  }
  if (isAggregate(inner) || isa<mlir::VectorType>(inner))
    return makeAggregate(type, start);
  return Array::make(cellOf(inner), sizes, start);
}

void initialize(Machine &machine, mlir::LLVM::GlobalOp global, const Array &cells) {
  const mlir::Attribute value = global.getValueOrNull();
  const auto elements = dyn_cast_or_null<mlir::ElementsAttr>(value);
  if (!global.getInitializerRegion().empty()) {
    const llvm::SaveAndRestore exit(machine.returnedBy);
    store(machine, {cells.buffer, 0}, global.getType(), machine.call(global, {}).front());
  } else if (!value) {
    cells.buffer->reset(seedingOfExternal(machine, global.getSymName()));
  } else if (elements && elements.getNumElements() == cells.count() &&
             elementOf(elements.getType()).lane == cells.element->lane) {
    copy(valueOf(machine, elements).array.reshaped(cells.sizes), cells);
  } else {
    store(machine, {cells.buffer, 0}, global.getType(),
          constantOf(machine, value, global.getType()));
  }
}

} // namespace

Array globalOf(Machine &machine, mlir::Operation *global) {
  if (const Array known = machine.globals.lookup(global))
    return known;
  auto lowered = dyn_cast<mlir::LLVM::GlobalOp>(global);
  const Array cells = lowered ? cellsFor(lowered.getType(), Scalar())
                              : cellsOf(machine, cast<mlir::memref::GlobalOp>(global));
  // An initializer may take the global's own address.
  machine.globals[global] = cells;
  if (lowered)
    initialize(machine, lowered, cells);
  machine.adopt(cells, global, Buffer::Home::Global);
  cells.buffer->bornAt = 0;
  cells.buffer->isReadOnly = global->hasAttr("constant");
  return cells;
}

void noteGlobals(Machine &machine, mlir::Operation *module,
                 llvm::function_ref<int64_t(llvm::StringRef)> addressOf) {
  const auto [variables, isNew] = machine.index.variables.try_emplace(module);
  if (isNew)
    for (mlir::Operation &op : module->getRegion(0).getOps())
      if (isa<mlir::memref::GlobalOp, mlir::LLVM::GlobalOp>(op) && !op.hasAttr("constant"))
        variables->second.push_back(&op);
  for (mlir::Operation &op : llvm::make_pointee_range(variables->second)) {
    const llvm::StringRef name = mlir::SymbolTable::getSymbolName(&op);
    Array cells = addressOf ? cellsFor(cast<mlir::LLVM::GlobalOp>(op).getType(), Scalar())
                            : globalOf(machine, &op);
    if (addressOf) {
      const Place place = placeOf(machine, Scalar::ofInteger(addressOf(name)));
      std::tie(cells.buffer, cells.shift) = std::pair(place.buffer, place.byte);
    }
    if (!cells.buffer->isClobbered)
      machine.outcome.globals.emplace(name, Datum(cells));
  }
}

} // namespace irscope::interpreter
