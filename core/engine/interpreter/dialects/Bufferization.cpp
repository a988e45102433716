#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Bufferization/IR/Bufferization.h>

namespace irscope::interpreter {
namespace {

namespace bufferization = mlir::bufferization;

void allocateTensor(PreparedOp &prepared, bufferization::AllocTensorOp op) {
  if (op.getCopy()) {
    prepared.give(prepared.read(op.getCopy()).clone());
    return;
  }
  const mlir::RankedTensorType type = op.getType();
  Array result = Array::make(type, prepared.sizes(type.getShape(), op.getDynamicSizes()),
                             prepared.machine.undefined(Undefinedness::Unwritten, op));
  requireMemory(result.buffer->bytes());
  prepared.give(std::move(result));
}

/// A tensor that came from a memref gives that back. Any other gets a buffer of its own.
void toBuffer(PreparedOp &prepared, bufferization::ToBufferOp op) {
  auto type = dyn_cast<mlir::BaseMemRefType>(op.getType());
  Array array = prepared.operands[0]->array;
  if (!type || !array)
    throw CannotRun("a type that is not built in");
  if (array.buffer->home == Buffer::Home::Value || !fits(array, type)) {
    array = laidOut(type, prepared.read(op.getTensor()));
    prepared.machine.adopt(array, op, Buffer::Home::Outside);
  }
  array.isMemRef = true;
  array.isWritable = false;
  prepared.give(std::move(array));
}

void toTensor(PreparedOp &prepared, bufferization::ToTensorOp op) {
  Array array = prepared.operands[0]->array;
  if (!array || !isa<mlir::TensorType>(op.getType()))
    throw CannotRun("a type that is not built in");
  array.isMemRef = false;
  array.isWritable = op.getWritable();
  prepared.give(std::move(array));
}

void materialize(PreparedOp &prepared, bufferization::MaterializeInDestinationOp op) {
  const Array source = prepared.read(op.getSource());
  Array target = prepared.destination(1, false);
  prepared.requireSameSizes(source.sizes, target.sizes);
  copy(source, target);
  if (!prepared.results.empty())
    prepared.give(std::move(target));
}

void cloneMemRef(PreparedOp &prepared, bufferization::CloneOp op) {
  const Array &source = prepared.read(op.getInput());
  auto type = dyn_cast<mlir::MemRefType>(op.getType());
  const Array result = prepared.machine.allocate(
      op, type ? type : mlir::MemRefType::get(source.sizes, op.getType().getElementType()),
      source.sizes, Buffer::Home::Heap);
  ++prepared.machine.outcome.copies;
  copy(source, result);
  for (const auto &[own, other] :
       {std::pair(source.buffer, result.buffer), {result.buffer, source.buffer}})
    if (!own->isReadOnly || own->twin) {
      own->isReadOnly = true;
      own->twin = other;
    }
  prepared.give(result);
}

void deallocate(PreparedOp &prepared, bufferization::DeallocOp op) {
  llvm::SmallVector<const Array *> owned;
  const auto isOwned = [&](const Array &array) {
    return llvm::any_of(owned, [&](const Array *each) { return each->buffer == array.buffer; });
  };
  for (const auto [memref, condition] : llvm::zip(op.getMemrefs(), op.getConditions()))
    if (prepared.integer(condition) && !isOwned(prepared[memref].array))
      owned.push_back(&prepared[memref].array);
  for (const auto [index, retained] : llvm::enumerate(op.getRetained()))
    prepared.giveInteger(isOwned(prepared[retained].array) ? -1 : 0, index);
  for (const Array *array : owned)
    if (llvm::none_of(op.getRetained(), [&](mlir::Value kept) {
          return prepared[kept].array.buffer == array->buffer;
        }))
      prepared.machine.free(op, *array);
}

} // namespace

void addBufferization(Ops &ops) {
  ops.add<bufferization::AllocTensorOp>(allocateTensor);
  ops.add<bufferization::ToBufferOp>(toBuffer);
  ops.add<bufferization::ToTensorOp>(toTensor);
  ops.add<bufferization::MaterializeInDestinationOp>(materialize);
  ops.add<bufferization::CloneOp>(cloneMemRef);
  ops.add<bufferization::DeallocOp>(deallocate);
  // A tensor is a value, and has no storage to free.
  ops.addInert<bufferization::DeallocTensorOp>();
}

} // namespace irscope::interpreter
