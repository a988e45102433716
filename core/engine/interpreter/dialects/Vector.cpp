#include "interpreter/dialects/Lanewise.h"
#include "interpreter/dialects/Printing.h"
#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/dialects/vector/Parts.h"

#include <llvm/Support/SaveAndRestore.h>

namespace irscope::interpreter {
namespace {

namespace vector = mlir::vector;

Shape shapeOfResult(const PreparedOp &prepared) {
  return shapeOf(cast<mlir::VectorType>(prepared.op->getResult(0).getType()));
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
  return array.along(array.rank() - 1, first, array.sizes.back() / 2, 2);
}

void broadcast(PreparedOp &prepared, vector::BroadcastOp) {
  const Value &source = *prepared.operands[0];
  if (const Array &old = prepared.results[0]->array; !source.array) {
    std::byte *lanes = source.scalar.taint ? nullptr : spareDataOf(old);
    if (lanes && old.element->isPlain)
      return old.element->fillLanes(lanes, old.count(), source.scalar.bits);
    return prepared.give(resultVector(prepared, source.scalar));
  }
  const Shape sizes = shapeOfResult(prepared);
  prepared.give(
      source.array.spread(upTo(sizes.size(), sizes.size() - source.array.rank()), sizes).clone());
}

/// Nothing if the position is undefined or outside of the vector, which makes the result poison.
template <class Op>
std::optional<Shape> positionIn(PreparedOp &prepared, Op op, const Array &array) {
  for (const mlir::Value dynamic : op.getDynamicPosition())
    if (prepared[dynamic].scalar.taint)
      return std::nullopt;
  Shape position = prepared.integers(op.getStaticPosition(), op.getDynamicPosition());
  return array.contains(position) ? std::optional(std::move(position)) : std::nullopt;
}

void extract(PreparedOp &prepared, vector::ExtractOp op) {
  const Array &source = prepared.operands[0]->array;
  const auto position = positionIn(prepared, op, source);
  if (!isa<mlir::VectorType>(op.getType()))
    prepared.give(position ? source.at(*position) : prepared.poison());
  else
    prepared.give(position ? source.row(*position).dense().reshaped(shapeOfResult(prepared))
                           : resultVector(prepared, prepared.poison()));
}

void insert(PreparedOp &prepared, vector::InsertOp op) {
  Array result = prepared.destination(1);
  const Value &part = *prepared.operands[0];
  if (const auto position = positionIn(prepared, op, result); !position)
    fill(result, prepared.poison());
  else if (part.array)
    copy(part.array.dense().reshaped(result.row(*position).sizes), result.row(*position));
  else
    result.set(*position, part.scalar);
  prepared.give(std::move(result));
}

void shuffle(PreparedOp &prepared, vector::ShuffleOp op) {
  const Array result = resultVector(prepared, prepared.poison());
  std::array sources{prepared.operands[0]->array, prepared.operands[1]->array};
  for (Array &source : sources)
    source = source.rank() == 0 ? source.reshaped({1}) : source;
  const int64_t first = sources[0].sizes[0];
  for (const auto [row, from] : llvm::enumerate(op.getMask()))
    if (from >= 0)
      copy(from < first ? sources[0].row(from) : sources[1].row(from - first),
           result.row(static_cast<int64_t>(row)));
  prepared.give(result);
}

/// The lowest bits of a wider element come first.
void bitCast(PreparedOp &prepared, vector::BitCastOp) {
  const Array source = prepared.operands[0]->array.dense();
  const Array result = resultVector(prepared);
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
  prepared.give(result);
}

void giveMask(PreparedOp &prepared, Shape bounds) {
  const Array result = resultVector(prepared);
  if (result.rank() == 0)
    return prepared.give(resultVector(prepared, Scalar::ofInteger(bounds[0] > 0 ? -1 : 0)));
  for (const auto [bound, size] : llvm::zip(bounds, result.sizes))
    bound = std::clamp<int64_t>(bound, 0, size);
  fill(result.slice(Shape(result.rank()), bounds), Scalar::ofInteger(-1));
  prepared.give(result);
}

void runMasked(PreparedOp &prepared, vector::MaskOp op) {
  const Array &mask = prepared[op.getMask()].array;
  const llvm::SaveAndRestore current(prepared.machine.mask, &mask);
  prepared.body().run().passTo(prepared.results);
  if (!op.getPassthru())
    return;
  const Array result = prepared.results[0]->array.clone();
  prepared.requireSameSizes(result.sizes, mask.sizes);
  forEachIndex(mask.sizes, [&](Indices index) {
    if (!isOn(prepared, &mask, index))
      result.set(index, prepared[op.getPassthru()].array.at(index));
  });
  prepared.give(result);
}

void print(PreparedOp &prepared, vector::PrintOp op) {
  if (const auto text = op.getStringLiteral())
    return printText(prepared.machine, *text);
  if (op.getSource() && prepared.operands[0]->array)
    printVector(prepared.machine, prepared.operands[0]->array);
  else if (op.getSource())
    printScalar(prepared.machine, elementOf(op.getSource().getType()),
                prepared.operands[0]->scalar);
  // In the order of PrintPunctuation.
  static constexpr std::array kPunctuation{"", "\n", ", ", "( ", " )"};
  printText(prepared.machine, kPunctuation[static_cast<size_t>(op.getPunctuation())]);
}

void addStridedSlices(Ops &ops) {
  ops.add<vector::ExtractOp>(extract);
  ops.add<vector::InsertOp>(insert);
  ops.add<vector::ExtractStridedSliceOp>([](PreparedOp &prepared,
                                            vector::ExtractStridedSliceOp op) {
    const Array &source = prepared.operands[0]->array;
    prepared.give(
        source.slice(integersOf(op.getOffsets(), source.rank()), shapeOfResult(prepared)).clone());
  });
  ops.add<vector::InsertStridedSliceOp>([](PreparedOp &prepared, vector::InsertStridedSliceOp op) {
    const Array &part = prepared.operands[0]->array;
    Array result = prepared.destination(1);
    Shape sizes = part.sizes;
    sizes.insert(sizes.begin(), result.rank() - part.rank(), 1);
    copy(part.dense().reshaped(sizes),
         result.slice(integersOf(op.getOffsets(), result.rank()), sizes));
    prepared.give(std::move(result));
  });
  // The position of a scalable part is scaled as well.
  const auto partOf = [](PreparedOp &prepared, const Array &whole, mlir::VectorType part,
                         int64_t position) {
    const int64_t first = position * (part.isScalable() ? kVectorScale : 1);
    if (first + shapeOf(part)[0] > whole.sizes[0])
      prepared.fail(FaultKind::OutOfBounds, "reaches past the end of its vector");
    return whole.slice(first, shapeOf(part));
  };
  ops.add<vector::ScalableExtractOp>([=](PreparedOp &prepared, vector::ScalableExtractOp op) {
    prepared.give(partOf(prepared, prepared.operands[0]->array, op.getType(), op.getPos()).clone());
  });
  ops.add<vector::ScalableInsertOp>([=](PreparedOp &prepared, vector::ScalableInsertOp op) {
    const Array result = prepared.destination(1);
    copy(prepared.operands[0]->array,
         partOf(prepared, result, op.getSourceVectorType(), op.getPos()));
    prepared.give(result);
  });
}

void addRearrangements(Ops &ops) {
  ops.add<vector::BroadcastOp>(broadcast);
  ops.add<vector::ShuffleOp>(shuffle);
  ops.add<vector::BitCastOp>(bitCast);
  ops.add<vector::ShapeCastOp>([](PreparedOp &prepared, auto) {
    prepared.give(prepared.operands[0]->array.dense().reshaped(shapeOfResult(prepared)));
  });
  ops.add<vector::TransposeOp>([](PreparedOp &prepared, vector::TransposeOp op) {
    prepared.give(prepared.operands[0]->array.permuted(op.getPermutation()).clone());
  });
  ops.add<vector::InterleaveOp>([](PreparedOp &prepared, auto) {
    const Array result = resultVector(prepared);
    for (const int64_t which : {0, 1}) {
      const Array half = alternate(result, which);
      copy(prepared.operands[which]->array.dense().reshaped(half.sizes), half);
    }
    prepared.give(result);
  });
  ops.add<vector::DeinterleaveOp>([](PreparedOp &prepared, auto) {
    for (const int64_t which : {0, 1})
      prepared.give(alternate(prepared.operands[0]->array, which).clone(), which);
  });
  ops.add<vector::FromElementsOp>([](PreparedOp &prepared, auto) {
    const Array result = resultVector(prepared);
    for (const auto [position, element] : llvm::enumerate(prepared.operands))
      result.setFlat(position, element->scalar);
    prepared.give(result);
  });
  ops.add<vector::ToElementsOp>([](PreparedOp &prepared, auto) {
    const Array source = prepared.operands[0]->array.dense();
    for (size_t position = 0; position < prepared.results.size(); ++position)
      prepared.give(source.flat(position), position);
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
  ops.add<vector::VectorScaleOp>(
      [](PreparedOp &prepared, auto) { prepared.giveInteger(kVectorScale); });
  ops.add<vector::CreateMaskOp>([](PreparedOp &prepared, auto) {
    giveMask(prepared, prepared.integersAt(0, prepared.operands.size()));
  });
  ops.add<vector::ConstantMaskOp>([](PreparedOp &prepared, vector::ConstantMaskOp op) {
    Shape bounds(op.getMaskDimSizes());
    for (const auto [bound, isScalable] : llvm::zip(bounds, op.getType().getScalableDims()))
      bound *= isScalable ? kVectorScale : 1;
    giveMask(prepared, bounds);
  });
  ops.add<vector::StepOp>([](PreparedOp &prepared, auto) { giveSteps(prepared); });
}

} // namespace irscope::interpreter
