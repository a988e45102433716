#include "interpreter/dialects/Accesses.h"
#include "interpreter/dialects/vector/Parts.h"

namespace irscope::interpreter {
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
  void forEach(PreparedOp &prepared, const Array &source, Indices start, const Array &values,
               const Array *mask, bool writes) const {
    prepared.machine.spend(100 * values.count());
    forEachIndex(Indices(values.sizes).take_front(dims_.size()), [&](Indices position) {
      Shape inMask;
      for (const int64_t dim : maskOrder_)
        inMask.push_back(position[dim]);
      if (mask)
        inMask.resize(mask->rank());
      if (!isOn(prepared, mask, inMask))
        return;
      Shape index(start);
      for (const auto [dim, offset, isInBounds] : llvm::zip(dims_, position, isInBounds_)) {
        if (dim == kBroadcast)
          continue;
        index[dim] += offset;
        if (index[dim] >= source.sizes[dim] && !isInBounds)
          return;
      }
      const int64_t first = prepared.machine.access(prepared.op, source, index, writes);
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

template <class Op> const Array *maskOf(PreparedOp &prepared, Op op) {
  if (mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(op.getBase())) !=
      op.getVectorType().getElementType())
    throw CannotRun("a vector of other elements than its source");
  if (op.getMask() && prepared.machine.mask)
    throw CannotRun("a mask of its own inside a vector.mask");
  return op.getMask() ? &prepared[op.getMask()].array : prepared.machine.mask;
}

template <class Op> Action withShortcut(PreparedOp &prepared, Op op, Action action) {
  if (op.getMask() || isa<vector::MaskOp>(op->getParentOp()) ||
      !op.getPermutationMap().isMinorIdentity() ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>))
    return action;
  return withVectorShortcut(prepared, op.getIndices().size(), std::move(action));
}

Action prepareRead(PreparedOp &first, vector::TransferReadOp op) {
  Action action = [op, transfer = Transfer(op),
                   sizes = shapeOf(op.getVectorType())](PreparedOp &prepared) mutable {
    const Array &source = prepared.operands[0]->array;
    const Shape start = prepared.integers(op.getIndices());
    const Array *mask = maskOf(prepared, op);
    if (const auto view = mask ? std::nullopt : transfer.view(source, start, sizes)) {
      prepared.machine.access(op, *view, false);
      prepared.give(view->clone());
      return;
    }
    const Value &padding = prepared[op.getPadding()];
    const Array result = resultVector(prepared, padding.scalar);
    if (padding.array)
      forEachIndex(Indices(sizes).drop_back(padding.array.rank()),
                   [&](Indices position) { copy(padding.array, result.row(position)); });
    transfer.forEach(prepared, source, start, result, mask, false);
    prepared.give(result);
  };
  return withShortcut(first, op, std::move(action));
}

Action prepareWrite(PreparedOp &first, vector::TransferWriteOp op) {
  Action action = [op, transfer = Transfer(op)](PreparedOp &prepared) mutable {
    const Array &values = prepared.operands[0]->array;
    Array target = prepared.results.empty() ? prepared.operands[1]->array : prepared.destination(1);
    const Shape start = prepared.integers(op.getIndices());
    const Array *mask = maskOf(prepared, op);
    if (const auto view = mask ? std::nullopt : transfer.view(target, start, values.sizes)) {
      prepared.machine.access(op, *view, true);
      copy(values, *view);
    } else {
      transfer.forEach(prepared, target, start, values.dense(), mask, true);
    }
    if (!prepared.results.empty())
      prepared.give(std::move(target));
  };
  return withShortcut(first, op, std::move(action));
}

/// Moves the elements that are on between `values` and `base`. `offsetOf` counts elements of the
/// last dimension from `start`, and may lead past the end of a row.
void moveMasked(PreparedOp &prepared, const Array &base, Indices start, const Array &mask,
                const Array &values, bool writes, llvm::function_ref<int64_t(Indices)> offsetOf) {
  if (base.width > 1)
    throw CannotRun("a memref of vectors");
  prepared.machine.spend(100 * values.count());
  const int64_t stride = base.rank() > 0 ? base.strides.back() : 1;
  Array cell = base.row(start);
  const int64_t first = cell.offset;
  forEachIndex(values.sizes, [&](Indices position) {
    if (!isOn(prepared, &mask, position) || !isOn(prepared, prepared.machine.mask, position))
      return;
    cell.offset = first + offsetOf(position) * stride;
    const int64_t byte = prepared.machine.access(prepared.op, cell, {}, writes);
    if (writes)
      cell.setAtByte(byte, values.at(position));
    else
      values.set(position, cell.atByte(byte));
  });
}

/// For maskedload and maskedstore, whose vector lies along the last dimensions.
template <class Op>
void moveInPlace(PreparedOp &prepared, Op op, const Array &values, bool writes) {
  const Array &base = prepared[op.getBase()].array;
  if (values.rank() > std::max<size_t>(base.rank(), 1) || (base.rank() && base.strides.back() != 1))
    throw CannotRun("a memref of this layout");
  moveMasked(prepared, base, prepared.integers(op.getIndices()), prepared[op.getMask()].array,
             values, writes, [&](Indices position) {
               int64_t offset = 0;
               for (const auto [at, stride] :
                    llvm::zip(llvm::reverse(position), llvm::reverse(base.strides)))
                 offset += at * stride;
               return offset;
             });
}

/// For expandload and compressstore.
template <class Op> void movePacked(PreparedOp &prepared, Op op, const Array &values, bool writes) {
  int64_t next = 0;
  moveMasked(prepared, prepared[op.getBase()].array, prepared.integers(op.getIndices()),
             prepared[op.getMask()].array, values, writes, [&](Indices) { return next++; });
}

/// For gather and scatter.
template <class Op>
void moveIndexed(PreparedOp &prepared, Op op, const Array &base, const Array &values, bool writes) {
  const Array &indices = prepared[op.getIndices()].array;
  moveMasked(prepared, base, prepared.integers(op.getOffsets()), prepared[op.getMask()].array,
             values, writes,
             [&](Indices position) { return prepared.integer(indices.at(position)); });
}

void castType(PreparedOp &prepared, vector::TypeCastOp op) {
  const Array &source = prepared.operands[0]->array;
  const mlir::MemRefType type = op.getResultMemRefType();
  Array result = source.reshaped(type.getShape());
  auto element = dyn_cast<mlir::VectorType>(type.getElementType());
  result.width = element ? countOf(shapeOf(element)) : 1;
  result.shift = source.firstByte();
  result.offset = 0;
  prepared.give(std::move(result));
}

} // namespace

void addVectorMemory(Ops &ops) {
  ops.addPrepared<vector::TransferReadOp>(prepareRead);
  ops.addPrepared<vector::TransferWriteOp>(prepareWrite);
  ops.add<vector::TypeCastOp>(castType);
  ops.addPrepared<vector::LoadOp>(
      [](PreparedOp &prepared, auto) { return prepareVectorLoad(prepared); });
  ops.addPrepared<vector::StoreOp>(
      [](PreparedOp &prepared, auto) { return prepareVectorStore(prepared); });
  ops.add<vector::MaskedLoadOp>([](PreparedOp &prepared, vector::MaskedLoadOp op) {
    const Array result = prepared.destination(op.getPassThru());
    moveInPlace(prepared, op, result, false);
    prepared.give(result);
  });
  ops.add<vector::MaskedStoreOp>([](PreparedOp &prepared, vector::MaskedStoreOp op) {
    moveInPlace(prepared, op, prepared[op.getValueToStore()].array, true);
  });
  ops.add<vector::ExpandLoadOp>([](PreparedOp &prepared, vector::ExpandLoadOp op) {
    const Array result = prepared.destination(op.getPassThru());
    movePacked(prepared, op, result, false);
    prepared.give(result);
  });
  ops.add<vector::CompressStoreOp>([](PreparedOp &prepared, vector::CompressStoreOp op) {
    movePacked(prepared, op, prepared[op.getValueToStore()].array, true);
  });
  ops.add<vector::GatherOp>([](PreparedOp &prepared, vector::GatherOp op) {
    const Array result = prepared.destination(op.getPassThru());
    const Array &base = prepared[op.getBase()].array;
    moveIndexed(prepared, op,
                base.isMemRef || base.coversBuffer() ? base : prepared.read(op.getBase()).clone(),
                result, false);
    prepared.give(result);
  });
  ops.add<vector::ScatterOp>([](PreparedOp &prepared, vector::ScatterOp op) {
    Array base = prepared.results.empty() ? prepared[op.getBase()].array
                                          : prepared.destination(op.getBase());
    moveIndexed(prepared, op, base, prepared[op.getValueToStore()].array, true);
    if (!prepared.results.empty())
      prepared.give(std::move(base));
  });
}

} // namespace irscope::interpreter
