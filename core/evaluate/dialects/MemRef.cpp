#include "evaluate/dialects/Accesses.h"
#include "evaluate/dialects/Reductions.h"
#include "evaluate/dialects/Views.h"
#include "evaluate/machine/Constants.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace irscope::evaluate {
namespace {

namespace memref = mlir::memref;
using Home = Buffer::Home;

template <class Op> void allocate(Step &step, Op op, Home home) {
  if (!op.getSymbolOperands().empty())
    throw CannotRun("a layout with symbols");
  step.give(step.machine.allocate(op, op.getType(),
                                  step.sizes(op.getType().getShape(), op.getDynamicSizes()), home));
}

void reallocate(Step &step, memref::ReallocOp op) {
  const Array old = step.read(op.getSource());
  const Array result = step.machine.allocate(
      op, op.getType(), step.sizes(op.getType().getShape(), op->getOperands().drop_front()),
      Home::Heap);
  const int64_t kept = std::min(old.count(), result.count());
  copy(old.slice({0}, kept), result.slice({0}, kept));
  step.machine.free(op, old);
  step.give(result);
}

Array globalOf(Machine &machine, memref::GlobalOp global) {
  const mlir::MemRefType type = global.getType();
  Array array;
  if (global.isExternal()) {
    ++machine.outcome.seededConstants;
    array = valueFrom(machine, type, {}, Seeding{mixed(machine.options.seed, global.getSymName())},
                      global)
                .array;
  } else if (global.isUninitialized()) {
    array = Array::make(type, type.getShape(), machine.open(Openness::Unwritten, global));
  } else {
    array = laidOut(type, valueOf(machine, *global.getInitialValue()).array);
  }
  machine.adopt(array, global, Home::Global);
  array.buffer->bornAt = 0;
  array.buffer->isReadOnly = global.getConstant();
  return array;
}

void copyMemRef(Step &step, memref::CopyOp op) {
  const Array &source = step.read(op.getSource());
  const Array &target = step[op.getTarget()].array;
  step.requireSameSizes(source.sizes, target.sizes);
  ++step.machine.outcome.copies;
  // Bufferization leaves copies of a view to itself, even of a constant, for later passes to drop.
  if (source.buffer == target.buffer && isSameView(source, target))
    return;
  step.machine.access(op, target, true);
  if (shareCells(source, target))
    step.machine.report(FaultKind::Undefined, op, "copies between views that overlap");
  copy(source, target);
}

void view(Step &step, memref::ViewOp op) {
  const Array &source = step[op.getSource()].array;
  const int64_t shift = step.integer(op.getByteShift());
  Array result = Array::make(op.getType(), step.sizes(op.getType().getShape(), op.getSizes()));
  if (result.element->kind >= Element::Kind::MemRef)
    throw CannotRun("bytes as elements of this type");
  if (shift < 0 || result.buffer->bytes() > source.count() - shift)
    step.fail(FaultKind::OutOfBounds, concat("needs ", result.buffer->bytes(), " bytes from byte ",
                                             shift, " on, but there are ", source.count()));
  result.buffer = source.buffer;
  result.shift = source.firstByte() + shift;
  step.give(std::move(result));
}

void giveMetadata(Step &step, memref::ExtractStridedMetadataOp op) {
  const Array &source = step[op.getSource()].array;
  Array base = source.reshaped({});
  base.offset = 0;
  step.give(std::move(base));
  step.giveInteger(source.offset, 1);
  for (size_t dim = 0; dim < source.rank(); ++dim) {
    step.giveInteger(source.sizes[dim], 2 + dim);
    step.giveInteger(source.strides[dim], 2 + source.rank() + dim);
  }
}

void addViews(Ops &ops) {
  ops.add<memref::CastOp>([](Step &step, auto) { giveCast(step); });
  ops.add<memref::DimOp>([](Step &step, auto) { giveDim(step); });
  ops.add<memref::RankOp>([](Step &step, auto) { giveRank(step); });
  ops.add<memref::ReshapeOp>([](Step &step, auto) { giveReshaped(step); });
  ops.add<memref::AssumeAlignmentOp, memref::MemorySpaceCastOp, memref::DistinctObjectsOp>(
      [](Step &step, auto) { step.passTo(step.results); });
  ops.add<memref::ViewOp>(view);
  ops.add<memref::ExtractStridedMetadataOp>(giveMetadata);
  ops.addPrepared<memref::SubViewOp>([](Step &, memref::SubViewOp op) {
    return [op, dropped = op.getDroppedDims()](Step &step) {
      step.give(sliceOf(step, op, step.operands[0]->array, dropped));
    };
  });
  ops.add<memref::ReinterpretCastOp>([](Step &step, memref::ReinterpretCastOp op) {
    Array result = step[op.getSource()].array;
    result.offset = step.integers(op.getStaticOffsets(), op.getOffsets())[0];
    result.sizes = step.sizes(op.getStaticSizes(), op.getSizes());
    result.strides = step.integers(op.getStaticStrides(), op.getStrides());
    step.give(std::move(result));
  });
  ops.add<memref::TransposeOp>([](Step &step, memref::TransposeOp op) {
    Shape order;
    for (unsigned dim = 0; dim < op.getPermutation().getNumResults(); ++dim)
      order.push_back(op.getPermutation().getDimPosition(dim));
    step.give(step[op.getIn()].array.permuted(order));
  });
  ops.add<memref::ExpandShapeOp>([](Step &step, memref::ExpandShapeOp op) {
    step.give(expanded(step, step[op.getSrc()].array, op.getReassociationIndices(),
                       step.sizes(op.getStaticOutputShape(), op.getOutputShape())));
  });
  ops.add<memref::CollapseShapeOp>([](Step &step, memref::CollapseShapeOp op) {
    step.give(collapsed(step, step[op.getSrc()].array, op.getReassociationIndices()));
  });
  ops.add<memref::ExtractAlignedPointerAsIndexOp>([](Step &step, auto) {
    const Array &array = step.operands[0]->array;
    step.machine.outcome.readsAddress = true;
    step.giveInteger((int64_t{array.buffer->number} << 36) + array.shift);
  });
}

void addAtomics(Ops &ops) {
  ops.addPrepared<memref::AtomicRMWOp>([](Step &, memref::AtomicRMWOp op) {
    std::optional<Kernel> kernel;
    if (op.getKind() != mlir::arith::AtomicRMWKind::assign)
      kernel = combinerOf(op.getKind(), elementOf(op.getType()));
    return [kernel](Step &step) {
      const Array &array = step.operands[1]->array;
      const int64_t byte = step.machine.access(
          step.op, array, step.integersAt(2, step.operands.size() - 2), true, true);
      const Scalar old = array.atByte(byte);
      const Scalar &operand = step.operands[0]->scalar;
      array.setAtByte(byte, kernel ? kernel->apply(step, {old, operand}) : operand);
      step.give(old);
    };
  });
  ops.add<memref::GenericAtomicRMWOp>([](Step &step, memref::GenericAtomicRMWOp op) {
    const Array &array = step[op.getMemref()].array;
    const int64_t byte = step.machine.access(op, array, step.integers(op.getIndices()), true, true);
    step.give(step.body().arguments[0]->scalar = array.atByte(byte));
    array.setAtByte(byte, step.body().run().operands[0]->scalar);
  });
}

} // namespace

void addMemRef(Ops &ops) {
  addViews(ops);
  addAtomics(ops);
  ops.addInert<memref::AllocaScopeReturnOp, memref::AtomicYieldOp, memref::PrefetchOp>();
  ops.add<memref::AllocOp>([](Step &step, auto op) { allocate(step, op, Home::Heap); });
  ops.add<memref::AllocaOp>([](Step &step, auto op) { allocate(step, op, Home::Stack); });
  ops.add<memref::ReallocOp>(reallocate);
  ops.add<memref::DeallocOp>(
      [](Step &step, auto) { step.machine.free(step.op, step.operands[0]->array); });
  ops.add<memref::AllocaScopeOp>([](Step &step, auto) {
    step.machine.inStackScope(step.op, [&] { step.body().run().passTo(step.results); });
  });
  ops.add<memref::CopyOp>(copyMemRef);
  ops.addPrepared<memref::LoadOp>([](Step &step, auto) { return prepareLoad(step); });
  ops.addPrepared<memref::StoreOp>([](Step &step, auto) { return prepareStore(step); });
  ops.addPrepared<memref::GetGlobalOp>([](Step &first, memref::GetGlobalOp op) {
    auto global =
        first.machine.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr());
    Array &array = first.machine.globals[global];
    if (!array)
      array = globalOf(first.machine, global);
    return [array](Step &step) { step.give(array); };
  });
}

} // namespace irscope::evaluate
