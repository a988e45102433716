#include "evaluate/dialects/Accesses.h"
#include "evaluate/dialects/vector/Parts.h"

namespace irscope::evaluate {
namespace {

namespace vector = mlir::vector;

/// Where each element of a transfer's vector lies in its source.
class Transfer {
public:
  explicit Transfer(mlir::VectorTransferOpInterface op) : isInBounds_(op.getInBoundsValues()) {
    for (const mlir::AffineExpr result : op.getPermutationMap().getResults()) {
      auto dim = dyn_cast<mlir::AffineDimExpr>(result);
      if (dim)
        maskOrder_.push_back(dims_.size());
      dims_.push_back(dim ? int64_t{dim.getPosition()} : kBroadcast);
    }
    // A mask has the order of the source.
    llvm::sort(maskOrder_, [&](int64_t a, int64_t b) { return dims_[a] < dims_[b]; });
  }

  /// The source as an array with the vector's sizes, if all of that is inside it.
  [[nodiscard]] std::optional<Array> view(const Array &source, Indices start, Indices sizes) const {
    if (source.width > 1 || sizes.size() != dims_.size() || !source.contains(start))
      return std::nullopt;
    Array result = source.row(start);
    for (const auto [dim, size] : llvm::zip(dims_, sizes)) {
      if (dim != kBroadcast && start[dim] + size > source.sizes[dim])
        return std::nullopt;
      result.sizes.push_back(size);
      result.strides.push_back(dim == kBroadcast ? 0 : source.strides[dim]);
    }
    return result;
  }

  /// Visits each element that is on and in bounds, with its part of the vector and of the source.
  void forEach(Step &step, const Array &source, Indices start, const Array &values,
               const Array *mask, bool writes) const {
    step.machine.spend(100 * values.count());
    forEachIndex(Indices(values.sizes).take_front(dims_.size()), [&](Indices position) {
      Shape inMask;
      for (const int64_t dim : maskOrder_)
        inMask.push_back(position[dim]);
      if (mask)
        inMask.resize(mask->rank());
      if (!isOn(step, mask, inMask))
        return;
      Shape index(start);
      for (const auto [dim, offset, isInBounds] : llvm::zip(dims_, position, isInBounds_)) {
        if (dim == kBroadcast)
          continue;
        index[dim] += offset;
        if (index[dim] >= source.sizes[dim] && !isInBounds)
          return;
      }
      const int64_t first = step.machine.access(step.op, source, index, writes);
      const int64_t own = values.byteAt(position);
      for (int64_t byte = 0; byte < source.elementBytes(); byte += source.element->bytes) {
        if (writes)
          source.setAtByte(first + byte, values.atByte(own + byte));
        else
          values.setAtByte(own + byte, source.atByte(first + byte));
      }
    });
  }

private:
  static constexpr int64_t kBroadcast = -1;

  llvm::SmallVector<bool> isInBounds_;
  Shape dims_;
  Shape maskOrder_;
};

template <class Op> const Array *maskOf(Step &step, Op op) {
  if (elementOf(op.getBase().getType()).name != elementOf(op.getVectorType()).name)
    throw CannotRun("a vector of other elements than its source");
  if (op.getMask() && step.machine.mask)
    throw CannotRun("two masks");
  return op.getMask() ? &step[op.getMask()].array : step.machine.mask;
}

template <class Op> Action withShortcut(Step &step, Op op, Action action) {
  if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
      !op.getPermutationMap().isMinorIdentity() ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>))
    return action;
  return withVectorShortcut(step, op.getIndices().size(), std::move(action));
}

Action prepareRead(Step &first, vector::TransferReadOp op) {
  Action action = [op, transfer = Transfer(op),
                   sizes = shapeOf(op.getVectorType())](Step &step) mutable {
    const Array &source = step.operands[0]->array;
    const Shape start = step.integers(op.getIndices());
    const Array *mask = maskOf(step, op);
    if (const auto view = mask ? std::nullopt : transfer.view(source, start, sizes)) {
      step.machine.access(op, *view, false);
      step.give(view->clone());
      return;
    }
    const Value &padding = step[op.getPadding()];
    const Array result = resultVector(step, padding.scalar);
    if (padding.array)
      forEachIndex(Indices(sizes).drop_back(padding.array.rank()),
                   [&](Indices position) { copy(padding.array, result.row(position)); });
    transfer.forEach(step, source, start, result, mask, false);
    step.give(result);
  };
  return withShortcut(first, op, std::move(action));
}

Action prepareWrite(Step &first, vector::TransferWriteOp op) {
  Action action = [op, transfer = Transfer(op)](Step &step) mutable {
    const Array &values = step.operands[0]->array;
    Array target = step.results.empty() ? step.operands[1]->array : step.destination(1);
    const Shape start = step.integers(op.getIndices());
    const Array *mask = maskOf(step, op);
    if (const auto view = mask ? std::nullopt : transfer.view(target, start, values.sizes)) {
      step.machine.access(op, *view, true);
      copy(values, *view);
    } else {
      transfer.forEach(step, target, start, values.dense(), mask, true);
    }
    if (!step.results.empty())
      step.give(std::move(target));
  };
  return withShortcut(first, op, std::move(action));
}

/// Moves the elements that are on between `values` and `base`. `offsetOf` counts elements of the
/// last dimension from `start`, and may lead past the end of a row.
void moveMasked(Step &step, const Array &base, Indices start, const Array &mask,
                const Array &values, bool writes, llvm::function_ref<int64_t(Indices)> offsetOf) {
  if (base.width > 1)
    throw CannotRun("a memref of vectors");
  step.machine.spend(100 * values.count());
  const int64_t stride = base.rank() > 0 ? base.strides.back() : 1;
  Array cell = base.row(start);
  const int64_t first = cell.offset;
  forEachIndex(values.sizes, [&](Indices position) {
    if (!isOn(step, &mask, position) || !isOn(step, step.machine.mask, position))
      return;
    cell.offset = first + offsetOf(position) * stride;
    const int64_t byte = step.machine.access(step.op, cell, {}, writes);
    if (writes)
      cell.setAtByte(byte, values.at(position));
    else
      values.set(position, cell.atByte(byte));
  });
}

/// For maskedload and maskedstore, whose vector lies along the last dimensions.
template <class Op> void moveInPlace(Step &step, Op op, const Array &values, bool writes) {
  const Array &base = step[op.getBase()].array;
  if (values.rank() > std::max<size_t>(base.rank(), 1) || (base.rank() && base.strides.back() != 1))
    throw CannotRun("a memref of this layout");
  moveMasked(step, base, step.integers(op.getIndices()), step[op.getMask()].array, values, writes,
             [&](Indices position) {
               int64_t offset = 0;
               for (const auto [at, stride] :
                    llvm::zip(llvm::reverse(position), llvm::reverse(base.strides)))
                 offset += at * stride;
               return offset;
             });
}

/// For expandload and compressstore.
template <class Op> void movePacked(Step &step, Op op, const Array &values, bool writes) {
  int64_t next = 0;
  moveMasked(step, step[op.getBase()].array, step.integers(op.getIndices()),
             step[op.getMask()].array, values, writes, [&](Indices) { return next++; });
}

/// For gather and scatter.
template <class Op>
void moveIndexed(Step &step, Op op, const Array &base, const Array &values, bool writes) {
  const Array &indices = step[op.getIndices()].array;
  moveMasked(step, base, step.integers(op.getOffsets()), step[op.getMask()].array, values, writes,
             [&](Indices position) { return step.integer(indices.at(position)); });
}

void castType(Step &step, vector::TypeCastOp op) {
  const Array &source = step.operands[0]->array;
  const mlir::MemRefType type = op.getResultMemRefType();
  Array result = source.reshaped(type.getShape());
  auto element = dyn_cast<mlir::VectorType>(type.getElementType());
  result.width = element ? countOf(shapeOf(element)) : 1;
  result.shift = source.firstByte();
  result.offset = 0;
  step.give(std::move(result));
}

} // namespace

void addVectorMemory(Ops &ops) {
  ops.addPrepared<vector::TransferReadOp>(prepareRead);
  ops.addPrepared<vector::TransferWriteOp>(prepareWrite);
  ops.add<vector::TypeCastOp>(castType);
  ops.addPrepared<vector::LoadOp>([](Step &step, auto) { return prepareVectorLoad(step); });
  ops.addPrepared<vector::StoreOp>([](Step &step, auto) { return prepareVectorStore(step); });
  ops.add<vector::MaskedLoadOp>([](Step &step, vector::MaskedLoadOp op) {
    const Array result = step.destination(op.getPassThru());
    moveInPlace(step, op, result, false);
    step.give(result);
  });
  ops.add<vector::MaskedStoreOp>([](Step &step, vector::MaskedStoreOp op) {
    moveInPlace(step, op, step[op.getValueToStore()].array, true);
  });
  ops.add<vector::ExpandLoadOp>([](Step &step, vector::ExpandLoadOp op) {
    const Array result = step.destination(op.getPassThru());
    movePacked(step, op, result, false);
    step.give(result);
  });
  ops.add<vector::CompressStoreOp>([](Step &step, vector::CompressStoreOp op) {
    movePacked(step, op, step[op.getValueToStore()].array, true);
  });
  ops.add<vector::GatherOp>([](Step &step, vector::GatherOp op) {
    const Array result = step.destination(op.getPassThru());
    const Array &base = step[op.getBase()].array;
    moveIndexed(step, op,
                base.isMemRef || base.coversBuffer() ? base : step.read(op.getBase()).clone(),
                result, false);
    step.give(result);
  });
  ops.add<vector::ScatterOp>([](Step &step, vector::ScatterOp op) {
    Array base = step.results.empty() ? step[op.getBase()].array : step.destination(op.getBase());
    moveIndexed(step, op, base, step[op.getValueToStore()].array, true);
    if (!step.results.empty())
      step.give(std::move(base));
  });
}

} // namespace irscope::evaluate
