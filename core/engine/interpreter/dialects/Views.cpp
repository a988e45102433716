#include "interpreter/dialects/Views.h"

#include "interpreter/machine/Constants.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::interpreter {

void requireFit(const PreparedOp &prepared, const Array &array) {
  if (fits(array, cast<mlir::ShapedType>(prepared.op->getResult(0).getType())))
    return;
  std::string what = "has the sizes " + listed(array.sizes);
  if (array.isMemRef)
    what += concat(", the strides ", listed(array.strides), " and the offset ", array.offset);
  prepared.fail(FaultKind::Undefined, what + ", which its type does not allow");
}

Array checkedSlice(PreparedOp &prepared, const Array &whole, Indices offsets, Indices sizes,
                   Indices strides, const llvm::SmallBitVector &dropped) {
  if (countOf(sizes) > 0)
    for (size_t dim = 0; dim < whole.rank(); ++dim) {
      const Int128 last = offsets[dim] + Int128{sizes[dim] - 1} * strides[dim];
      if (offsets[dim] < 0 || offsets[dim] >= whole.sizes[dim] || last < 0 ||
          last >= whole.sizes[dim])
        prepared.fail(FaultKind::OutOfBounds,
                      concat("has a slice at ", listed(offsets), " with the sizes ", listed(sizes),
                             " and the strides ", listed(strides), ", which does not fit in ",
                             listed(whole.sizes)));
    }
  Array slice = whole.slice(offsets, sizes, strides);
  for (size_t dim = dropped.size(); dim-- > 0;)
    if (dropped[dim]) {
      slice.sizes.erase(slice.sizes.begin() + dim);
      slice.strides.erase(slice.strides.begin() + dim);
    }
  return slice;
}

Array concatenated(PreparedOp &prepared, size_t dim) {
  const Array &first = prepared.operands[0]->array;
  Shape sizes = first.sizes;
  sizes[dim] = 0;
  for (const Cell *part : prepared.operands)
    sizes[dim] += part->array.sizes[dim];
  const Array result = Array::make(*first.element, sizes, Scalar(), first.width);
  int64_t next = 0;
  for (const mlir::Value operand : prepared.op->getOperands()) {
    const Array &part = prepared.read(operand);
    const Array slice = result.along(dim, next, part.sizes[dim]);
    prepared.requireSameSizes(slice.sizes, part.sizes);
    copy(part, slice);
    next += part.sizes[dim];
  }
  return result;
}

namespace {

using Groups = llvm::ArrayRef<llvm::SmallVector<int64_t, 2>>;

Array expanded(PreparedOp &prepared, const Array &source, Groups groups, Indices sizes) {
  Array result = source.reshaped(sizes);
  for (const auto [dim, group] : llvm::enumerate(groups)) {
    int64_t inner = 1;
    for (const int64_t part : llvm::reverse(group)) {
      result.strides[part] = source.strides[dim] * inner;
      inner = countOf({inner, sizes[part]});
    }
    if (inner != source.sizes[dim])
      prepared.fail(FaultKind::Undefined,
                    concat("cannot expand ", listed(source.sizes), " to ", listed(sizes)));
  }
  if (result.count() != source.count())
    prepared.fail(FaultKind::Undefined, "expands one element to " + listed(sizes));
  if (!result.isMemRef)
    requireFit(prepared, result);
  return result;
}

Array collapsed(PreparedOp &prepared, const Array &source, Groups groups) {
  Array result = source;
  result.sizes.assign(groups.size(), 1);
  result.strides.resize(groups.size());
  for (const auto [dim, group] : llvm::enumerate(groups)) {
    int64_t &size = result.sizes[dim];
    int64_t &stride = result.strides[dim] = source.strides[group.back()];
    for (const int64_t part : llvm::reverse(group)) {
      if (source.sizes[part] == 1)
        continue;
      if (size == 1) {
        stride = source.strides[part];
      } else if (source.strides[part] != size * stride && source.count() > 0) {
        if (source.isMemRef)
          prepared.fail(FaultKind::Undefined, "joins dimensions that are not contiguous");
        prepared.machine.access(prepared.op, source, false);
        return collapsed(prepared, source.clone(), groups);
      }
      size *= source.sizes[part];
    }
  }
  if (result.count() != source.count())
    prepared.fail(FaultKind::Undefined,
                  concat("collapses ", listed(source.sizes), " to one element"));
  return result;
}

void giveDim(PreparedOp &prepared) {
  const Array &array = prepared.operands[0]->array;
  const auto dim = static_cast<size_t>(prepared.integer(prepared.operands[1]->scalar));
  if (dim >= array.rank())
    prepared.fail(FaultKind::OutOfBounds, concat("asks for dimension ", static_cast<int64_t>(dim),
                                                 " of ", listed(array.sizes)));
  prepared.give(array.buffer->hasAnyShape ? prepared.poison()
                                          : Scalar::ofInteger(array.sizes[dim]));
}

void giveReshaped(PreparedOp &prepared) {
  const Array &shape = prepared.read(prepared.op->getOperand(1));
  Shape sizes;
  for (int64_t dim = 0; dim < shape.count(); ++dim)
    sizes.push_back(prepared.integer(shape.at(dim)));
  const Array &source = prepared.operands[0]->array;
  if (countOf(sizes) != source.count() || llvm::any_of(sizes, [](int64_t n) { return n < 0; }))
    prepared.fail(FaultKind::Undefined,
                  concat("cannot reshape ", listed(source.sizes), " to ", listed(sizes)));
  if (source.isMemRef && !source.isDense())
    prepared.fail(FaultKind::Undefined, "reshapes a memref that is not contiguous");
  if (!source.isDense())
    prepared.machine.access(prepared.op, source, false);
  Array result = source.dense().reshaped(sizes);
  requireFit(prepared, result);
  prepared.give(std::move(result));
}

} // namespace

void addViews(Ops &ops) {
  namespace memref = mlir::memref;
  namespace tensor = mlir::tensor;
  ops.add<tensor::CastOp, memref::CastOp>([](PreparedOp &prepared, auto) {
    requireFit(prepared, prepared.operands[0]->array);
    prepared.give(prepared.take(0));
  });
  ops.add<tensor::DimOp, memref::DimOp>([](PreparedOp &prepared, auto) { giveDim(prepared); });
  ops.add<tensor::RankOp, memref::RankOp>(
      [](PreparedOp &prepared, auto) { prepared.giveInteger(prepared.operands[0]->array.rank()); });
  ops.add<tensor::ReshapeOp, memref::ReshapeOp>(
      [](PreparedOp &prepared, auto) { giveReshaped(prepared); });
  ops.addPrepared<tensor::ExtractSliceOp, memref::SubViewOp>([](PreparedOp &, auto op) {
    return [op, dropped = op.getDroppedDims()](PreparedOp &prepared) {
      prepared.give(sliceOf(prepared, op, prepared.operands[0]->array, dropped));
    };
  });
  ops.add<tensor::ExpandShapeOp, memref::ExpandShapeOp>([](PreparedOp &prepared, auto op) {
    prepared.give(expanded(prepared, prepared[op.getSrc()].array, op.getReassociationIndices(),
                           prepared.sizes(op.getStaticOutputShape(), op.getOutputShape())));
  });
  ops.add<tensor::CollapseShapeOp, memref::CollapseShapeOp>([](PreparedOp &prepared, auto op) {
    prepared.give(collapsed(prepared, prepared[op.getSrc()].array, op.getReassociationIndices()));
  });
}

} // namespace irscope::interpreter
