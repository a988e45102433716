#include "evaluate/dialects/Accesses.h"
#include "evaluate/dialects/Views.h"

#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::evaluate {
namespace {

namespace tensor = mlir::tensor;

/// The op's result.
Array make(const Step &step, Indices sizes, const Scalar &start = {}) {
  Array array = Array::make(cast<mlir::ShapedType>(step.op->getResult(0).getType()), sizes, start);
  requireFit(step, array);
  requireMemory(array.buffer->bytes());
  return array;
}

/// Sets an element to what the op's region yields for its index.
void generate(Step &step, const Array &array, Indices index) {
  Block &body = step.body();
  for (const auto [cell, position] : llvm::zip(body.arguments, index))
    cell->scalar = Scalar::ofInteger(position);
  step.setElementAt(array, array.byteAt(index), *body.run().operands[0]);
}

void pad(Step &step, tensor::PadOp op) {
  const Array &source = step.read(op.getSource());
  const Shape low = step.sizes(op.getStaticLow(), op.getLow());
  Shape sizes = step.sizes(op.getStaticHigh(), op.getHigh());
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    sizes[dim] += low[dim] + source.sizes[dim];
  const Array result = make(step, sizes);
  if (llvm::all_of(op.getBody()->getArguments(), [](mlir::Value x) { return x.use_empty(); })) {
    if (result.count() > source.count())
      step.fillWith(result, *step.body().run().operands[0]);
  } else {
    forEachIndex(sizes, [&](Indices index) {
      Shape inside(index);
      for (const auto [position, before] : llvm::zip(inside, low))
        position -= before;
      if (!source.contains(inside))
        generate(step, result, index);
    });
  }
  copy(source, result.slice(low, source.sizes));
  step.give(result);
}

void concatenate(Step &step, tensor::ConcatOp op) {
  const size_t dim = op.getDim();
  Shape sizes = step.operands[0]->array.sizes;
  sizes[dim] = 0;
  for (const Cell *part : step.operands)
    sizes[dim] += part->array.sizes[dim];
  const Array result = make(step, sizes);
  Shape offsets(sizes.size());
  for (const mlir::Value input : op.getInputs()) {
    const Array &part = step.read(input);
    sizes[dim] = part.sizes[dim];
    step.requireSameSizes(sizes, part.sizes);
    copy(part, result.slice(offsets, sizes));
    offsets[dim] += sizes[dim];
  }
  step.give(result);
}

/// Calls `visit` with the position of each tuple of `coordinates`, and the slice that it names.
void forEachNamedSlice(Step &step, const Array &whole, const Array &coordinates, Indices dims,
                       bool dropsDims, llvm::function_ref<void(Indices, const Array &)> visit) {
  llvm::SmallBitVector dropped(whole.rank());
  Shape sizes = whole.sizes;
  for (const int64_t dim : dims) {
    sizes[dim] = 1;
    dropped[dim] = dropsDims;
  }
  forEachIndex(Indices(coordinates.sizes).drop_back(), [&](Indices position) {
    Shape offsets(whole.rank());
    for (const auto [which, dim] : llvm::enumerate(dims))
      offsets[dim] = step.integer(coordinates.row(position).at(static_cast<int64_t>(which)));
    step.machine.spend(500 + countOf(sizes));
    visit(position, checkedSlice(step, whole, offsets, sizes, Shape(whole.rank(), 1), dropped));
  });
}

void gather(Step &step, tensor::GatherOp op) {
  const Array &source = step.read(op.getSource());
  const Array &coordinates = step.read(op.getIndices());
  Shape sizes(Indices(coordinates.sizes).drop_back());
  const bool dropsDims = sizes.size() + source.rank() != op.getType().getShape().size();
  for (const auto [dim, size] : llvm::enumerate(source.sizes))
    if (const bool isNamed = llvm::is_contained(op.getGatherDims(), dim); !isNamed || !dropsDims)
      sizes.push_back(isNamed ? 1 : size);
  const Array result = make(step, sizes);
  forEachNamedSlice(
      step, source, coordinates, op.getGatherDims(), dropsDims,
      [&](Indices position, const Array &slice) { copy(slice, result.row(position)); });
  step.give(result);
}

void scatter(Step &step, tensor::ScatterOp op) {
  const Array &source = step.read(op.getSource());
  const Array &coordinates = step.read(op.getIndices());
  const Array result = step.destination(op.getDest());
  const size_t leading = coordinates.rank() - 1;
  step.requireSameSizes(Indices(source.sizes).take_front(leading),
                        Indices(coordinates.sizes).drop_back());
  llvm::DenseSet<int64_t> written;
  forEachNamedSlice(step, result, coordinates, op.getScatterDims(),
                    leading + result.rank() != source.rank(),
                    [&](Indices position, const Array &slice) {
                      if (slice.count() > 0 && !written.insert(slice.offset).second)
                        step.fail(FaultKind::Undefined, "has indices that are not unique");
                      step.requireSameSizes(source.row(position).sizes, slice.sizes);
                      copy(source.row(position), slice);
                    });
  step.give(result);
}

void insertInto(Step &step, const Array &slice) {
  const Array &source = step.read(step.op->getOperand(0));
  step.requireSameSizes(source.sizes, slice.sizes);
  step.machine.access(step.op, slice, true);
  copy(source, slice);
}

void addSlices(Ops &ops) {
  ops.addPrepared<tensor::ExtractSliceOp>([](Step &, tensor::ExtractSliceOp op) {
    return [op, dropped = op.getDroppedDims()](Step &step) {
      step.give(sliceOf(step, op, step.operands[0]->array, dropped));
    };
  });
  ops.addPrepared<tensor::InsertSliceOp>([](Step &, tensor::InsertSliceOp op) {
    return [op, dropped = op.getDroppedDims()](Step &step) {
      Array result = step.destination(1);
      insertInto(step, sliceOf(step, op, result, dropped));
      step.give(std::move(result));
    };
  });
  ops.addPrepared<tensor::ParallelInsertSliceOp>([](Step &, tensor::ParallelInsertSliceOp op) {
    return [op, dropped = op.getDroppedDims()](Step &step) {
      const Array shared = step.machine.sharedOutputs.lookup(step.operands[1]->source);
      if (!shared)
        throw CannotRun("a destination that is not a shared output");
      insertInto(step, sliceOf(step, op, shared, dropped));
    };
  });
}

} // namespace

void addTensor(Ops &ops) {
  addSlices(ops);
  ops.addInert<tensor::YieldOp>();
  ops.addAlias("tensor.bitcast", "arith.bitcast");
  ops.add<tensor::CastOp>([](Step &step, auto) { giveCast(step); });
  ops.add<tensor::DimOp>([](Step &step, auto) { giveDim(step); });
  ops.add<tensor::RankOp>([](Step &step, auto) { giveRank(step); });
  ops.add<tensor::ReshapeOp>([](Step &step, auto) { giveReshaped(step); });
  ops.add<tensor::PadOp>(pad);
  ops.add<tensor::ConcatOp>(concatenate);
  ops.add<tensor::GatherOp>(gather);
  ops.add<tensor::ScatterOp>(scatter);
  ops.add<tensor::EmptyOp>([](Step &step, tensor::EmptyOp op) {
    step.give(make(step, step.sizes(op.getType().getShape(), op.getDynamicSizes()),
                   step.machine.open(Openness::Unwritten, op)));
  });
  ops.add<tensor::SplatOp>([](Step &step, tensor::SplatOp op) {
    const Array result = make(step, step.sizes(op.getType().getShape(), op.getDynamicSizes()));
    step.fillWith(result, step[op.getInput()]);
    step.give(result);
  });
  ops.add<tensor::FromElementsOp>([](Step &step, tensor::FromElementsOp op) {
    const Array result = make(step, op.getType().getShape());
    for (const auto [position, element] : llvm::enumerate(step.operands))
      step.setElementAt(result, position * result.elementBytes(), *element);
    step.give(result);
  });
  ops.add<tensor::GenerateOp>([](Step &step, tensor::GenerateOp op) {
    const Array result = make(step, step.sizes(op.getType().getShape(), op.getDynamicExtents()));
    forEachIndex(result.sizes, [&](Indices index) { generate(step, result, index); });
    step.give(result);
  });
  ops.addPrepared<tensor::ExtractOp>([](Step &step, auto) { return prepareLoad(step); });
  ops.add<tensor::InsertOp>([](Step &step, tensor::InsertOp op) {
    Array result = step.destination(1);
    step.setElementAt(result, step.machine.access(op, result, step.integers(op.getIndices()), true),
                      *step.operands[0]);
    step.give(std::move(result));
  });
  ops.add<tensor::ExpandShapeOp>([](Step &step, tensor::ExpandShapeOp op) {
    step.give(expanded(step, step[op.getSrc()].array, op.getReassociationIndices(),
                       step.sizes(op.getStaticOutputShape(), op.getOutputShape())));
  });
  ops.add<tensor::CollapseShapeOp>([](Step &step, tensor::CollapseShapeOp op) {
    step.give(collapsed(step, step[op.getSrc()].array, op.getReassociationIndices()));
  });
}

} // namespace irscope::evaluate
