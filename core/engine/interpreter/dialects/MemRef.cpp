#include "interpreter/dialects/Accesses.h"
#include "interpreter/dialects/Globals.h"
#include "interpreter/dialects/Reductions.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace irscope::interpreter {
namespace {

namespace memref = mlir::memref;
using Home = Buffer::Home;

template <class Op> void allocate(PreparedOp &prepared, Op op, Home home) {
  if (!op.getSymbolOperands().empty())
    throw CannotRun("a layout with symbols");
  prepared.give(prepared.machine.allocate(
      op, op.getType(), prepared.sizes(op.getType().getShape(), op.getDynamicSizes()), home));
}

void reallocate(PreparedOp &prepared, memref::ReallocOp op) {
  const Array old = prepared.read(op.getSource());
  const Array result = prepared.machine.allocate(
      op, op.getType(), prepared.sizes(op.getType().getShape(), op->getOperands().drop_front()),
      Home::Heap);
  const int64_t kept = std::min(old.count(), result.count());
  copy(old.slice({0}, kept), result.slice({0}, kept));
  prepared.machine.free(op, old);
  prepared.give(result);
}

void copyMemRef(PreparedOp &prepared, memref::CopyOp op) {
  const Array &source = prepared.read(op.getSource());
  const Array &target = prepared[op.getTarget()].array;
  prepared.requireSameSizes(source.sizes, target.sizes);
  ++prepared.machine.outcome.copies;
  // Bufferization leaves copies of a view to itself, even of a constant, for later passes to drop.
  if (source.buffer == target.buffer && isSameView(source, target))
    return;
  prepared.machine.access(op, target, true);
  if (shareCells(source, target))
    prepared.machine.reportOverlappingCopy(op);
  copy(source, target);
}

void view(PreparedOp &prepared, memref::ViewOp op) {
  const Array &source = prepared[op.getSource()].array;
  const int64_t shift = prepared.integer(op.getByteShift());
  Array result = Array::make(op.getType(), prepared.sizes(op.getType().getShape(), op.getSizes()));
  if (result.element->kind >= Element::Kind::MemRef)
    throw CannotRun("bytes as elements of this type");
  if (shift < 0 || result.buffer->bytes() > source.count() - shift)
    prepared.fail(FaultKind::OutOfBounds,
                  concat("needs ", result.buffer->bytes(), " bytes from byte ", shift,
                         " on, but there are ", source.count()));
  result.buffer = source.buffer;
  result.shift = source.firstByte() + shift;
  prepared.give(std::move(result));
}

void giveMetadata(PreparedOp &prepared, memref::ExtractStridedMetadataOp op) {
  const Array &source = prepared[op.getSource()].array;
  Array base = source.reshaped({});
  base.offset = 0;
  prepared.give(std::move(base));
  prepared.giveInteger(source.offset, 1);
  for (size_t dim = 0; dim < source.rank(); ++dim) {
    prepared.giveInteger(source.sizes[dim], 2 + dim);
    prepared.giveInteger(source.strides[dim], 2 + source.rank() + dim);
  }
}

void addMemRefViews(Ops &ops) {
  ops.add<memref::DistinctObjectsOp>([](PreparedOp &prepared, auto) {
    llvm::SmallPtrSet<Buffer *, 4> buffers;
    for (const Cell *cell : prepared.operands)
      prepared.machine.outcome.hasOverlap |= !buffers.insert(cell->array.buffer.get()).second;
    prepared.passTo(prepared.results);
  });
  ops.add<memref::AssumeAlignmentOp, memref::MemorySpaceCastOp>(
      [](PreparedOp &prepared, auto) { prepared.passTo(prepared.results); });
  ops.add<memref::ViewOp>(view);
  ops.add<memref::ExtractStridedMetadataOp>(giveMetadata);
  ops.add<memref::ReinterpretCastOp>([](PreparedOp &prepared, memref::ReinterpretCastOp op) {
    Array result = prepared[op.getSource()].array;
    result.offset = prepared.integers(op.getStaticOffsets(), op.getOffsets())[0];
    result.sizes = prepared.sizes(op.getStaticSizes(), op.getSizes());
    result.strides = prepared.integers(op.getStaticStrides(), op.getStrides());
    prepared.give(std::move(result));
  });
  ops.add<memref::TransposeOp>([](PreparedOp &prepared, memref::TransposeOp op) {
    Shape order;
    for (unsigned dim = 0; dim < op.getPermutation().getNumResults(); ++dim)
      order.push_back(op.getPermutation().getDimPosition(dim));
    prepared.give(prepared[op.getIn()].array.permuted(order));
  });
  ops.add<memref::ExtractAlignedPointerAsIndexOp>([](PreparedOp &prepared, auto) {
    const Array &array = prepared.operands[0]->array;
    prepared.machine.outcome.readsAddress = true;
    prepared.giveInteger(prepared.machine.addressOf(array.buffer) + array.shift);
  });
}

void addAtomics(Ops &ops) {
  ops.addPrepared<memref::AtomicRMWOp>([](PreparedOp &, memref::AtomicRMWOp op) {
    std::optional<Kernel> kernel;
    if (op.getKind() != mlir::arith::AtomicRMWKind::assign)
      kernel = combinerOf(op.getKind(), elementOf(op.getType()));
    return [kernel](PreparedOp &prepared) {
      const Array &array = prepared.operands[1]->array;
      const int64_t byte = prepared.machine.access(
          prepared.op, array, prepared.integersAt(2, prepared.operands.size() - 2), true, true);
      const Scalar old = array.atByte(byte);
      const Scalar &operand = prepared.operands[0]->scalar;
      array.setAtByte(byte, kernel ? kernel->apply(prepared, {old, operand}) : operand);
      prepared.give(old);
    };
  });
  ops.add<memref::GenericAtomicRMWOp>([](PreparedOp &prepared, memref::GenericAtomicRMWOp op) {
    const Array &array = prepared[op.getMemref()].array;
    const int64_t byte =
        prepared.machine.access(op, array, prepared.integers(op.getIndices()), true, true);
    prepared.give(prepared.body().arguments[0]->scalar = array.atByte(byte));
    array.setAtByte(byte, prepared.body().run().operands[0]->scalar);
  });
}

} // namespace

void addMemRef(Ops &ops) {
  addMemRefViews(ops);
  addAtomics(ops);
  ops.addInert<memref::AllocaScopeReturnOp, memref::AtomicYieldOp, memref::PrefetchOp>();
  ops.add<memref::AllocOp>(
      [](PreparedOp &prepared, auto op) { allocate(prepared, op, Home::Heap); });
  ops.add<memref::AllocaOp>(
      [](PreparedOp &prepared, auto op) { allocate(prepared, op, Home::Stack); });
  ops.add<memref::ReallocOp>(reallocate);
  ops.add<memref::DeallocOp>([](PreparedOp &prepared, auto) {
    prepared.machine.free(prepared.op, prepared.operands[0]->array);
  });
  ops.add<memref::AllocaScopeOp>([](PreparedOp &prepared, auto) {
    prepared.machine.inStackScope(prepared.op,
                                  [&] { prepared.body().run().passTo(prepared.results); });
  });
  ops.add<memref::CopyOp>(copyMemRef);
  ops.addPrepared<memref::LoadOp>([](PreparedOp &prepared, auto) { return prepareLoad(prepared); });
  ops.addPrepared<memref::StoreOp>(
      [](PreparedOp &prepared, auto) { return prepareStore(prepared); });
  ops.addPrepared<memref::GetGlobalOp>([](PreparedOp &first, memref::GetGlobalOp op) {
    auto global =
        first.machine.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr());
    return
        [array = globalOf(first.machine, global)](PreparedOp &prepared) { prepared.give(array); };
  });
}

} // namespace irscope::interpreter
