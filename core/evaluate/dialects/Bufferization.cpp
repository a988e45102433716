#include "evaluate/machine/Constants.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/Bufferization/IR/Bufferization.h>

namespace irscope::evaluate {
namespace {

namespace bufferization = mlir::bufferization;

void allocateTensor(Step &step, bufferization::AllocTensorOp op) {
  if (op.getCopy()) {
    step.give(step.read(op.getCopy()).clone());
    return;
  }
  const mlir::RankedTensorType type = op.getType();
  Array result = Array::make(type, step.sizes(type.getShape(), op.getDynamicSizes()),
                             step.machine.open(Openness::Unwritten, op));
  requireMemory(result.buffer->bytes());
  step.give(std::move(result));
}

/// A tensor that came from a memref gives that back. Any other gets a buffer of its own.
void toBuffer(Step &step, bufferization::ToBufferOp op) {
  auto type = dyn_cast<mlir::BaseMemRefType>(op.getType());
  Array array = step.operands[0]->array;
  if (!type || !array)
    throw CannotRun("a type that is not built in");
  if (array.buffer->home == Buffer::Home::Value || !fits(array, type)) {
    array = laidOut(type, step.read(op.getTensor()));
    step.machine.adopt(array, op, Buffer::Home::Outside);
  }
  array.isMemRef = true;
  array.isWritable = false;
  step.give(std::move(array));
}

void toTensor(Step &step, bufferization::ToTensorOp op) {
  Array array = step.operands[0]->array;
  if (!array || !isa<mlir::TensorType>(op.getType()))
    throw CannotRun("a type that is not built in");
  array.isMemRef = false;
  array.isWritable = op.getWritable();
  step.give(std::move(array));
}

void materialize(Step &step, bufferization::MaterializeInDestinationOp op) {
  const Array source = step.read(op.getSource());
  Array target = step.destination(1, false);
  step.requireSameSizes(source.sizes, target.sizes);
  copy(source, target);
  if (!step.results.empty())
    step.give(std::move(target));
}

void cloneMemRef(Step &step, bufferization::CloneOp op) {
  const Array &source = step.read(op.getInput());
  auto type = dyn_cast<mlir::MemRefType>(op.getType());
  const Array result = step.machine.allocate(
      op, type ? type : mlir::MemRefType::get(source.sizes, op.getType().getElementType()),
      source.sizes, Buffer::Home::Heap);
  ++step.machine.outcome.copies;
  copy(source, result);
  step.give(result);
}

void deallocate(Step &step, bufferization::DeallocOp op) {
  llvm::SmallVector<const Array *> owned;
  const auto isOwned = [&](const Array &array) {
    return llvm::any_of(owned, [&](const Array *each) { return each->buffer == array.buffer; });
  };
  for (const auto [memref, condition] : llvm::zip(op.getMemrefs(), op.getConditions()))
    if (step.integer(condition) && !isOwned(step[memref].array))
      owned.push_back(&step[memref].array);
  for (const auto [index, retained] : llvm::enumerate(op.getRetained()))
    step.giveInteger(isOwned(step[retained].array) ? -1 : 0, index);
  for (const Array *array : owned)
    if (llvm::none_of(op.getRetained(),
                      [&](mlir::Value kept) { return step[kept].array.buffer == array->buffer; }))
      step.machine.free(op, *array);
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

} // namespace irscope::evaluate
