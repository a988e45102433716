#include "interpreter/dialects/Accesses.h"
#include "interpreter/dialects/Views.h"

#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::interpreter {
namespace {

namespace tensor = mlir::tensor;

/// The op's result.
Array make(const PreparedOp &prepared, Indices sizes, const Scalar &start = {}) {
  Array array =
      Array::make(cast<mlir::ShapedType>(prepared.op->getResult(0).getType()), sizes, start);
  requireFit(prepared, array);
  requireMemory(array.buffer->bytes());
  return array;
}

/// Sets an element to what the op's region yields for its index.
void generate(PreparedOp &prepared, const Array &array, Indices index) {
  Block &body = prepared.body();
  for (const auto [cell, position] : llvm::zip(body.arguments, index))
    cell->scalar = Scalar::ofInteger(position);
  prepared.setElementAt(array, array.byteAt(index), *body.run().operands[0]);
}

void pad(PreparedOp &prepared, tensor::PadOp op) {
  const Array &source = prepared.read(op.getSource());
  const Shape low = prepared.sizes(op.getStaticLow(), op.getLow());
  Shape sizes = prepared.sizes(op.getStaticHigh(), op.getHigh());
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    sizes[dim] += low[dim] + source.sizes[dim];
  const Array result = make(prepared, sizes);
  if (llvm::all_of(op.getBody()->getArguments(), [](mlir::Value x) { return x.use_empty(); })) {
    if (result.count() > source.count())
      prepared.fillWith(result, *prepared.body().run().operands[0]);
  } else {
    forEachIndex(sizes, [&](Indices index) {
      Shape inside(index);
      for (const auto [position, before] : llvm::zip(inside, low))
        position -= before;
      if (!source.contains(inside))
        generate(prepared, result, index);
    });
  }
  copy(source, result.slice(low, source.sizes));
  prepared.give(result);
}

void concatenate(PreparedOp &prepared, tensor::ConcatOp op) {
  const Array result = concatenated(prepared, op.getDim());
  requireFit(prepared, result);
  prepared.give(result);
}

/// Calls `visit` with the position of each tuple of `coordinates`, and the slice that it names.
void forEachNamedSlice(PreparedOp &prepared, const Array &whole, const Array &coordinates,
                       Indices dims, bool dropsDims,
                       llvm::function_ref<void(Indices, const Array &)> visit) {
  llvm::SmallBitVector dropped(whole.rank());
  Shape sizes = whole.sizes;
  for (const int64_t dim : dims) {
    sizes[dim] = 1;
    dropped[dim] = dropsDims;
  }
  forEachIndex(Indices(coordinates.sizes).drop_back(), [&](Indices position) {
    Shape offsets(whole.rank());
    for (const auto [which, dim] : llvm::enumerate(dims))
      offsets[dim] = prepared.integer(coordinates.row(position).at(static_cast<int64_t>(which)));
    prepared.machine.spend(500 + countOf(sizes));
    visit(position, checkedSlice(prepared, whole, offsets, sizes, Shape(whole.rank(), 1), dropped));
  });
}

void gather(PreparedOp &prepared, tensor::GatherOp op) {
  const Array &source = prepared.read(op.getSource());
  const Array &coordinates = prepared.read(op.getIndices());
  Shape sizes(Indices(coordinates.sizes).drop_back());
  const bool dropsDims = sizes.size() + source.rank() != op.getType().getShape().size();
  for (const auto [dim, size] : llvm::enumerate(source.sizes))
    if (const bool isNamed = llvm::is_contained(op.getGatherDims(), dim); !isNamed || !dropsDims)
      sizes.push_back(isNamed ? 1 : size);
  const Array result = make(prepared, sizes);
  forEachNamedSlice(
      prepared, source, coordinates, op.getGatherDims(), dropsDims,
      [&](Indices position, const Array &slice) { copy(slice, result.row(position)); });
  prepared.give(result);
}

void scatter(PreparedOp &prepared, tensor::ScatterOp op) {
  const Array &source = prepared.read(op.getSource());
  const Array &coordinates = prepared.read(op.getIndices());
  const Array result = prepared.destination(op.getDest());
  const size_t leading = coordinates.rank() - 1;
  prepared.requireSameSizes(Indices(source.sizes).take_front(leading),
                            Indices(coordinates.sizes).drop_back());
  llvm::DenseSet<int64_t> written;
  forEachNamedSlice(prepared, result, coordinates, op.getScatterDims(),
                    leading + result.rank() != source.rank(),
                    [&](Indices position, const Array &slice) {
                      if (slice.count() > 0 && !written.insert(slice.offset).second)
                        prepared.fail(FaultKind::Undefined, "has indices that are not unique");
                      prepared.requireSameSizes(source.row(position).sizes, slice.sizes);
                      copy(source.row(position), slice);
                    });
  prepared.give(result);
}

void insertInto(PreparedOp &prepared, const Array &slice) {
  const Array &source = prepared.read(prepared.op->getOperand(0));
  prepared.requireSameSizes(source.sizes, slice.sizes);
  prepared.machine.access(prepared.op, slice, true);
  copy(source, slice);
}

void addSlices(Ops &ops) {
  ops.addPrepared<tensor::InsertSliceOp>([](PreparedOp &, tensor::InsertSliceOp op) {
    return [op, dropped = op.getDroppedDims()](PreparedOp &prepared) {
      Array result = prepared.destination(1);
      insertInto(prepared, sliceOf(prepared, op, result, dropped));
      prepared.give(std::move(result));
    };
  });
  ops.addPrepared<tensor::ParallelInsertSliceOp>(
      [](PreparedOp &, tensor::ParallelInsertSliceOp op) {
        return [op, dropped = op.getDroppedDims()](PreparedOp &prepared) {
          const Array shared = prepared.machine.sharedOutputs.lookup(prepared.operands[1]->source);
          if (!shared)
            throw CannotRun("a destination that is not a shared output");
          insertInto(prepared, sliceOf(prepared, op, shared, dropped));
        };
      });
}

} // namespace

void addTensor(Ops &ops) {
  addSlices(ops);
  ops.addInert<tensor::YieldOp>();
  ops.addAlias("tensor.bitcast", "arith.bitcast");
  ops.add<tensor::PadOp>(pad);
  ops.add<tensor::ConcatOp>(concatenate);
  ops.add<tensor::GatherOp>(gather);
  ops.add<tensor::ScatterOp>(scatter);
  ops.add<tensor::EmptyOp>([](PreparedOp &prepared, tensor::EmptyOp op) {
    prepared.give(make(prepared, prepared.sizes(op.getType().getShape(), op.getDynamicSizes()),
                       prepared.machine.undefined(Undefinedness::Unwritten, op)));
  });
  ops.add<tensor::SplatOp>([](PreparedOp &prepared, tensor::SplatOp op) {
    const Array result =
        make(prepared, prepared.sizes(op.getType().getShape(), op.getDynamicSizes()));
    prepared.fillWith(result, prepared[op.getInput()]);
    prepared.give(result);
  });
  ops.add<tensor::FromElementsOp>([](PreparedOp &prepared, tensor::FromElementsOp op) {
    const Array result = make(prepared, op.getType().getShape());
    for (const auto [position, element] : llvm::enumerate(prepared.operands))
      prepared.setElementAt(result, position * result.elementBytes(), *element);
    prepared.give(result);
  });
  ops.add<tensor::GenerateOp>([](PreparedOp &prepared, tensor::GenerateOp op) {
    const Array result =
        make(prepared, prepared.sizes(op.getType().getShape(), op.getDynamicExtents()));
    forEachIndex(result.sizes, [&](Indices index) { generate(prepared, result, index); });
    prepared.give(result);
  });
  ops.addPrepared<tensor::ExtractOp>(
      [](PreparedOp &prepared, auto) { return prepareLoad(prepared); });
  ops.add<tensor::InsertOp>([](PreparedOp &prepared, tensor::InsertOp op) {
    Array result = prepared.destination(1);
    prepared.setElementAt(
        result, prepared.machine.access(op, result, prepared.integers(op.getIndices()), true),
        *prepared.operands[0]);
    prepared.give(std::move(result));
  });
}

} // namespace irscope::interpreter
