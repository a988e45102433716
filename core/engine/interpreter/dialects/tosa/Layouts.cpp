#include "interpreter/dialects/Views.h"
#include "interpreter/dialects/tosa/Parts.h"

namespace irscope::interpreter {

// The ops that move elements and compute none.
namespace {

Array reshape(const TosaOp &op) {
  const Array &input = op.operand(0);
  Shape sizes = op.numbers(1);
  if (auto *inferred = llvm::find(sizes, -1); inferred != sizes.end()) {
    *inferred = 1;
    *inferred = input.count() / std::max<int64_t>(countOf(sizes), 1);
  }
  if (countOf(sizes) != input.count() || llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
    op.prepared.fail(FaultKind::OutOfBounds,
                     concat("cannot reshape ", listed(input.sizes), " to ", listed(sizes)));
  return input.dense().reshaped(sizes);
}

Array sliceOfInput(const TosaOp &op) {
  const Array &input = op.operand(0);
  const Shape starts = op.numbers(1);
  Shape sizes = op.numbers(2);
  for (const auto [size, start, whole] : llvm::zip(sizes, starts, input.sizes))
    size = size == -1 ? whole - start : size;
  return checkedSlice(op.prepared, input, starts, sizes, Shape(input.rank(), 1),
                      llvm::SmallBitVector(input.rank()));
}

Array tile(const TosaOp &op) {
  const Array &input = op.operand(0);
  Shape loops;
  Shape dims;
  Shape sizes;
  for (const auto [multiple, size] : llvm::zip(op.numbers(1), input.sizes)) {
    if (multiple < 0)
      throw CannotRun("a multiple that is not known");
    loops.append({multiple, size});
    dims.push_back(std::ssize(loops) - 1);
    sizes.push_back(multiple * size);
  }
  return input.spread(dims, loops).clone().reshaped(sizes);
}

/// Visits each batch and position of `indices`, with the row of `values` that it names.
void forEachNamedRow(const TosaOp &op, const Array &values, const Array &indices,
                     llvm::function_ref<void(Indices, const Array &)> visit) {
  op.prepared.requireSameSizes({values.sizes[0]}, {indices.sizes[0]});
  forEachIndex(indices.sizes, [&](Indices position) {
    const Shape row{position[0], op.prepared.integer(indices.at(position))};
    if (!values.contains(row))
      op.prepared.fail(FaultKind::OutOfBounds,
                       concat("has the index ", row[1], ", but the size is ", values.sizes[1]));
    op.prepared.machine.spend(100 + values.sizes[2]);
    visit(position, values.row(row));
  });
}

Array gatherRows(const TosaOp &op) {
  const Array &values = op.operand(0);
  const Array &indices = op.operand(1);
  const Array result =
      Array::make(*values.element, {indices.sizes[0], indices.sizes[1], values.sizes[2]});
  forEachNamedRow(op, values, indices,
                  [&](Indices position, const Array &row) { copy(row, result.row(position)); });
  return result;
}

Array scatterRows(const TosaOp &op) {
  const Array result = op.operand(0).clone();
  const Array &indices = op.operand(1);
  const Array &input = op.operand(2);
  op.prepared.requireSameSizes(input.sizes, {indices.sizes[0], indices.sizes[1], result.sizes[2]});
  llvm::DenseSet<int64_t> written;
  forEachNamedRow(op, result, indices, [&](Indices position, const Array &row) {
    if (!written.insert(row.offset).second)
      op.prepared.fail(FaultKind::Undefined, "has indices that are not unique");
    copy(input.row(position), row);
  });
  return result;
}

} // namespace

Array padded(const Array &array, Indices amounts, const Scalar &value) {
  if (llvm::all_of(amounts, [](int64_t amount) { return amount == 0; }))
    return array;
  Shape sizes = array.sizes;
  for (const auto [dim, size] : llvm::enumerate(sizes))
    size = std::max<int64_t>(size + amounts[2 * dim] + amounts[2 * dim + 1], 0);
  const Array result = Array::make(*array.element, sizes, value);
  Array from = array;
  Array to = result;
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    const int64_t cut = std::max<int64_t>(-amounts[2 * dim], 0);
    const int64_t before = amounts[2 * dim] + cut;
    const int64_t length =
        std::max<int64_t>(std::min(array.sizes[dim] - cut, sizes[dim] - before), 0);
    from = from.along(dim, cut, length);
    to = to.along(dim, before, length);
  }
  copy(from, to);
  return result;
}

void addTosaLayouts(Ops &ops) {
  addTosaOp(ops, "identity", [](const TosaOp &op) { return op.operand(0); });
  addTosaOp(ops, "reshape", reshape);
  addTosaOp(ops, "slice", sliceOfInput);
  addTosaOp(ops, "tile", tile);
  addTosaOp(ops, "gather", gatherRows);
  addTosaOp(ops, "scatter", scatterRows);
  addTosaOp(ops, "concat",
            [](const TosaOp &op) { return concatenated(op.prepared, op.attribute("axis")); });
  addTosaOp(ops, "concat_shape", [](const TosaOp &op) { return concatenated(op.prepared, 0); });
  addTosaOp(ops, "dim", [](const TosaOp &op) {
    return Array::make(cellOf(mlir::IndexType::get(op.prepared.op->getContext())), {1},
                       Scalar::ofInteger(op.operand(0).sizes[op.attribute("axis")]));
  });
  addTosaOp(ops, "pad", [](const TosaOp &op) {
    return padded(op.operand(0), op.numbers(1), op.operand(2).dense().flat(0));
  });
  addTosaOp(ops, "reverse", [](const TosaOp &op) {
    const Array &input = op.operand(0);
    const int64_t axis = op.attribute("axis");
    return input.rank() == 0
               ? input
               : input.along(axis, input.sizes[axis] - 1, input.sizes[axis], -1).clone();
  });
  addTosaOp(ops, "transpose", [](const TosaOp &op) {
    return op.operand(0)
        .permuted(
            Shape(op.prepared.op->getAttrOfType<mlir::DenseI32ArrayAttr>("perms").asArrayRef()))
        .clone();
  });
}

} // namespace irscope::interpreter
