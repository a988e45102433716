#include "evaluate/dialects/Lanewise.h"
#include "evaluate/dialects/Printing.h"
#include "evaluate/dialects/vector/Parts.h"

#include <llvm/Support/SaveAndRestore.h>

namespace irscope::evaluate {
namespace {

namespace vector = mlir::vector;

Shape shapeOfResult(const Step &step) {
  return shapeOf(cast<mlir::VectorType>(step.op->getResult(0).getType()));
}

/// Padded with zeros to `rank` entries.
Shape integersOf(mlir::ArrayAttr attribute, size_t rank) {
  Shape values;
  for (const llvm::APInt &value : attribute.getAsValueRange<mlir::IntegerAttr>())
    values.push_back(value.getSExtValue());
  values.resize(rank);
  return values;
}

/// Every second element of the last dimension.
Array alternate(const Array &array, int64_t first) {
  Array view = array;
  view.offset += first * view.strides.back();
  view.sizes.back() /= 2;
  view.strides.back() *= 2;
  return view;
}

void broadcast(Step &step, vector::BroadcastOp) {
  const Value &source = *step.operands[0];
  if (const Array &old = step.results[0]->array; !source.array) {
    std::byte *lanes = source.scalar.taint ? nullptr : spareDataOf(old);
    if (lanes && old.element->isPlain)
      return old.element->fillLanes(lanes, old.count(), source.scalar.bits);
    return step.give(resultVector(step, source.scalar));
  }
  Array view = source.array;
  view.sizes = shapeOfResult(step);
  for (const auto [size, stride] : llvm::zip(source.array.sizes, view.strides))
    stride = size == 1 ? 0 : stride;
  view.strides.insert(view.strides.begin(), view.rank() - source.array.rank(), 0);
  step.give(view.clone());
}

/// Nothing if the position is open or outside of the vector, which makes the result poison.
template <class Op> std::optional<Shape> positionIn(Step &step, Op op, const Array &array) {
  for (const mlir::Value dynamic : op.getDynamicPosition())
    if (step[dynamic].scalar.taint)
      return std::nullopt;
  Shape position = step.integers(op.getStaticPosition(), op.getDynamicPosition());
  return array.contains(position) ? std::optional(std::move(position)) : std::nullopt;
}

void extract(Step &step, vector::ExtractOp op) {
  const Array &source = step.operands[0]->array;
  const auto position = positionIn(step, op, source);
  if (!isa<mlir::VectorType>(op.getType()))
    step.give(position ? source.at(*position) : step.poison());
  else
    step.give(position ? source.row(*position).dense().reshaped(shapeOfResult(step))
                       : resultVector(step, step.poison()));
}

void insert(Step &step, vector::InsertOp op) {
  Array result = step.destination(1);
  const Value &part = *step.operands[0];
  if (const auto position = positionIn(step, op, result); !position)
    fill(result, step.poison());
  else if (part.array)
    copy(part.array.dense().reshaped(result.row(*position).sizes), result.row(*position));
  else
    result.set(*position, part.scalar);
  step.give(std::move(result));
}

void shuffle(Step &step, vector::ShuffleOp op) {
  const Array result = resultVector(step, step.poison());
  std::array sources{step.operands[0]->array, step.operands[1]->array};
  for (Array &source : sources)
    source = source.rank() == 0 ? source.reshaped({1}) : source;
  const int64_t first = sources[0].sizes[0];
  for (const auto [row, from] : llvm::enumerate(op.getMask()))
    if (from >= 0)
      copy(from < first ? sources[0].row(from) : sources[1].row(from - first),
           result.row(static_cast<int64_t>(row)));
  step.give(result);
}

/// The lowest bits of a wider element come first.
void bitCast(Step &step, vector::BitCastOp) {
  const Array source = step.operands[0]->array.dense();
  const Array result = resultVector(step);
  const int64_t from = source.element->bits;
  const int64_t to = result.element->bits;
  for (int64_t position = 0; position < result.count(); ++position) {
    llvm::APInt pattern(to, 0);
    Taint taint = 0;
    for (int64_t done = 0; done < to;) {
      const int64_t bit = position * to + done;
      const Scalar part = source.flat(bit / from);
      const int64_t length = std::min(to - done, from - bit % from);
      pattern.insertBits(source.element->toPattern(part.bits).extractBits(length, bit % from),
                         done);
      taint = std::max(taint, part.taint);
      done += length;
    }
    result.setFlat(position, {result.element->fromPattern(pattern), taint});
  }
  step.give(result);
}

void giveMask(Step &step, Shape bounds) {
  const Array result = resultVector(step);
  if (result.rank() == 0)
    return step.give(resultVector(step, Scalar::ofInteger(bounds[0] > 0 ? -1 : 0)));
  for (const auto [bound, size] : llvm::zip(bounds, result.sizes))
    bound = std::clamp<int64_t>(bound, 0, size);
  fill(result.slice(Shape(result.rank()), bounds), Scalar::ofInteger(-1));
  step.give(result);
}

void runMasked(Step &step, vector::MaskOp op) {
  const Array &mask = step[op.getMask()].array;
  const llvm::SaveAndRestore current(step.machine.mask, &mask);
  step.body().run().passTo(step.results);
  if (!op.getPassthru())
    return;
  const Array result = step.results[0]->array.clone();
  step.requireSameSizes(result.sizes, mask.sizes);
  forEachIndex(mask.sizes, [&](Indices index) {
    if (!isOn(step, &mask, index))
      result.set(index, step[op.getPassthru()].array.at(index));
  });
  step.give(result);
}

void print(Step &step, vector::PrintOp op) {
  if (const auto text = op.getStringLiteral())
    return printText(step, *text);
  if (op.getSource() && step.operands[0]->array)
    printVector(step, step.operands[0]->array);
  else if (op.getSource())
    printScalar(step, elementOf(op.getSource().getType()), step.operands[0]->scalar);
  // In the order of PrintPunctuation.
  static constexpr std::array kPunctuation{"", "\n", ", ", "( ", " )"};
  printText(step, kPunctuation[static_cast<size_t>(op.getPunctuation())]);
}

void addStridedSlices(Ops &ops) {
  ops.add<vector::ExtractOp>(extract);
  ops.add<vector::InsertOp>(insert);
  ops.add<vector::ExtractStridedSliceOp>([](Step &step, vector::ExtractStridedSliceOp op) {
    const Array &source = step.operands[0]->array;
    step.give(
        source.slice(integersOf(op.getOffsets(), source.rank()), shapeOfResult(step)).clone());
  });
  ops.add<vector::InsertStridedSliceOp>([](Step &step, vector::InsertStridedSliceOp op) {
    const Array &part = step.operands[0]->array;
    Array result = step.destination(1);
    Shape sizes = part.sizes;
    sizes.insert(sizes.begin(), result.rank() - part.rank(), 1);
    copy(part.dense().reshaped(sizes),
         result.slice(integersOf(op.getOffsets(), result.rank()), sizes));
    step.give(std::move(result));
  });
  // The position of a scalable part is scaled as well.
  const auto partOf = [](Step &step, const Array &whole, mlir::VectorType part, int64_t position) {
    const int64_t first = position * (part.isScalable() ? kVectorScale : 1);
    if (first + shapeOf(part)[0] > whole.sizes[0])
      step.fail(FaultKind::OutOfBounds, "reaches past the end of its vector");
    return whole.slice(first, shapeOf(part));
  };
  ops.add<vector::ScalableExtractOp>([=](Step &step, vector::ScalableExtractOp op) {
    step.give(partOf(step, step.operands[0]->array, op.getType(), op.getPos()).clone());
  });
  ops.add<vector::ScalableInsertOp>([=](Step &step, vector::ScalableInsertOp op) {
    const Array result = step.destination(1);
    copy(step.operands[0]->array, partOf(step, result, op.getSourceVectorType(), op.getPos()));
    step.give(result);
  });
}

void addRearrangements(Ops &ops) {
  ops.add<vector::BroadcastOp>(broadcast);
  ops.add<vector::ShuffleOp>(shuffle);
  ops.add<vector::BitCastOp>(bitCast);
  ops.add<vector::ShapeCastOp>([](Step &step, auto) {
    step.give(step.operands[0]->array.dense().reshaped(shapeOfResult(step)));
  });
  ops.add<vector::TransposeOp>([](Step &step, vector::TransposeOp op) {
    step.give(step.operands[0]->array.permuted(op.getPermutation()).clone());
  });
  ops.add<vector::InterleaveOp>([](Step &step, auto) {
    const Array result = resultVector(step);
    for (const int64_t which : {0, 1}) {
      const Array half = alternate(result, which);
      copy(step.operands[which]->array.dense().reshaped(half.sizes), half);
    }
    step.give(result);
  });
  ops.add<vector::DeinterleaveOp>([](Step &step, auto) {
    for (const int64_t which : {0, 1})
      step.give(alternate(step.operands[0]->array, which).clone(), which);
  });
  ops.add<vector::FromElementsOp>([](Step &step, auto) {
    const Array result = resultVector(step);
    for (const auto [position, element] : llvm::enumerate(step.operands))
      result.setFlat(position, element->scalar);
    step.give(result);
  });
  ops.add<vector::ToElementsOp>([](Step &step, auto) {
    const Array source = step.operands[0]->array.dense();
    for (size_t position = 0; position < step.results.size(); ++position)
      step.give(source.flat(position), position);
  });
}

} // namespace

void addVector(Ops &ops) {
  addStridedSlices(ops);
  addRearrangements(ops);
  addVectorMemory(ops);
  addVectorReductions(ops);
  ops.addInert<vector::YieldOp>();
  // A double holds the product of two floats, and is much quicker than the library's fmaf.
  ops.addKernel("vector.fma", floatKernel<3>([]<class Real>(Real a, Real b, Real c) -> Real {
                  return std::is_same_v<Real, float> ? double{a} * b + c : std::fma(a, b, c);
                }));
  ops.add<vector::MaskOp>(runMasked);
  ops.add<vector::PrintOp>(print);
  ops.add<vector::VectorScaleOp>([](Step &step, auto) { step.giveInteger(kVectorScale); });
  ops.add<vector::CreateMaskOp>(
      [](Step &step, auto) { giveMask(step, step.integersAt(0, step.operands.size())); });
  ops.add<vector::ConstantMaskOp>([](Step &step, vector::ConstantMaskOp op) {
    Shape bounds(op.getMaskDimSizes());
    for (const auto [bound, isScalable] : llvm::zip(bounds, op.getType().getScalableDims()))
      bound *= isScalable ? kVectorScale : 1;
    giveMask(step, bounds);
  });
  ops.add<vector::StepOp>([](Step &step, auto) {
    const Array result = resultVector(step);
    for (int64_t position = 0; position < result.count(); ++position)
      result.setFlat(position, {result.element->fromInteger(position)});
    step.give(result);
  });
}

} // namespace irscope::evaluate
