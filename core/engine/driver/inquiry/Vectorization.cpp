#include "driver/inquiry/Derivations.h"

#include <mlir/Analysis/SliceAnalysis.h>
#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Linalg/Transforms/Transforms.h>

namespace irscope::record {
namespace {

using namespace mlir;
using linalg::LinalgOp;

uint32_t divisorNear(int64_t size, int64_t extent) {
  constexpr int64_t kLargestTile = 1 << 20;
  size = std::min(size, kLargestTile);
  for (int64_t distance = 0;; ++distance)
    for (const int64_t candidate : {size + distance, size - distance})
      if (extent % candidate == 0)
        return static_cast<uint32_t>(candidate);
}

/// Finds the loop whose last tile is smaller, which makes `size` vary.
std::optional<Reason> unevenTile(Value size) {
  auto least = size.getDefiningOp<affine::AffineMinOp>();
  if (!least)
    return std::nullopt;
  for (Value operand : least->getOperands()) {
    auto loop = dyn_cast_if_present<LoopLikeOpInterface>(operand.getParentRegion()->getParentOp());
    const auto inductions = loop ? loop.getLoopInductionVars() : std::nullopt;
    if (!inductions || !llvm::is_contained(*inductions, operand) || !loop.getLoopSteps())
      continue;
    const size_t dimension = llvm::find(*inductions, operand) - inductions->begin();
    const auto lower = getConstantIntValue((*loop.getLoopLowerBounds())[dimension]);
    const auto upper = getConstantIntValue((*loop.getLoopUpperBounds())[dimension]);
    const auto step = getConstantIntValue((*loop.getLoopSteps())[dimension]);
    if (lower && upper && step > 0 && (*upper - *lower) % *step != 0)
      return Reason{.obstacle = Obstacle::UnevenTile,
                    .other = loop,
                    .number = divisorNear(*step, *upper - *lower),
                    .text = std::to_string(*upper - *lower),
                    .detail = std::to_string(*step)};
  }
  return std::nullopt;
}

std::optional<Reason> dynamicShape(Operation *op) {
  std::optional<Reason> first;
  for (const Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    const auto type = dyn_cast<ShapedType>(value.getType());
    if (!type || type.hasStaticShape())
      continue;
    if (!first)
      first = Reason{.obstacle = Obstacle::DynamicShape, .value = value};
    if (auto slice = value.getDefiningOp<OffsetSizeAndStrideOpInterface>())
      for (const Value size : slice.getSizes())
        if (std::optional<Reason> tile = unevenTile(size)) {
          tile->value = value;
          return tile;
        }
  }
  return first;
}

std::optional<Reason> unfitSizes(ArrayRef<int64_t> extents, ArrayRef<int64_t> sizes) {
  if (sizes.size() != extents.size())
    return Reason{.obstacle = Obstacle::VectorSizeCount,
                  .number = static_cast<uint32_t>(extents.size()),
                  .text = std::to_string(sizes.size())};
  for (const auto [dimension, extent, size] : llvm::enumerate(extents, sizes))
    if (ShapedType::isStatic(extent) && size < extent)
      return Reason{.obstacle = Obstacle::VectorTooSmall,
                    .number = static_cast<uint32_t>(dimension),
                    .text = std::to_string(extent),
                    .detail = std::to_string(size)};
  return std::nullopt;
}

std::optional<Reason> unfitBody(LinalgOp op, const VectorizationRequest &request) {
  for (Operation &inner : *op.getBlock()) {
    if (auto extract = dyn_cast<tensor::ExtractOp>(inner)) {
      if (extract.getIndices().size() != 1 && !request.gathers)
        return Reason{
            .obstacle = Obstacle::OptionIsOff, .other = &inner, .text = "vectorize_nd_extract"};
      continue;
    }
    for (const Value value : llvm::concat<Value>(inner.getOperands(), inner.getResults()))
      if (!VectorType::isValidElementType(value.getType()))
        return Reason{.obstacle = Obstacle::BodyType,
                      .other = &inner,
                      .text = llvm::to_string(value.getType())};
  }
  return std::nullopt;
}

std::optional<Reason> unfitLoops(LinalgOp op) {
  if (isa<linalg::ConvolutionOpInterface>(*op)) {
    const int64_t rank = op.getRank(op.getDpsInputOperand(0));
    if (rank == 1 || rank == 3)
      return std::nullopt;
    return Reason{.obstacle = Obstacle::ConvolutionRank,
                  .value = op->getOperand(0),
                  .number = static_cast<uint32_t>(rank)};
  }
  for (OpOperand &operand : op->getOpOperands())
    if (const AffineMap map = op.getMatchingIndexingMap(&operand);
        !map.isProjectedPermutation(/*allowZeroInResults=*/true))
      return Reason{.obstacle = Obstacle::ComplexIndexing,
                    .value = operand.get(),
                    .text = llvm::to_string(map)};
  for (const auto [index, output] : llvm::enumerate(op.getDpsInitsMutable())) {
    SmallVector<Operation *> combiners;
    if (!op.getMatchingIndexingMap(&output).isPermutation() &&
        (!matchReduction(op.getRegionOutputArgs(), index, combiners) || combiners.size() != 1 ||
         !linalg::getCombinerOpKind(combiners.front())))
      return Reason{.obstacle = Obstacle::UnknownReduction, .value = output.get()};
  }
  return std::nullopt;
}

std::optional<Reason> unmetPrecondition(LinalgOp op, const VectorizationRequest &request) {
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::is_contained(op.getShape(&operand), 0))
      return Reason{.obstacle = Obstacle::EmptyShape, .value = operand.get()};
  std::optional<Reason> reason;
  if (!request.sizes.empty())
    reason = unfitSizes(op.getStaticLoopRanges(), request.sizes);
  if (!reason)
    reason = unfitBody(op, request);
  return reason ? reason : unfitLoops(op);
}

std::optional<Reason> unfitPadding(tensor::PadOp pad, const VectorizationRequest &request) {
  if (!pad.getConstantPaddingValue())
    return Reason{Obstacle::PaddingNotConstant};
  const ArrayRef<int64_t> shape = pad.getResultType().getShape();
  const SmallVector<OpFoldResult> low = pad.getMixedLowPad();
  for (uint32_t dimension = 0; dimension < shape.size(); ++dimension)
    if (!isConstantIntValue(low[dimension], 0) && shape[dimension] != 1)
      return Reason{.obstacle = Obstacle::PaddingInFront, .number = dimension};
  return request.sizes.empty() ? std::nullopt : unfitSizes(shape, request.sizes);
}

/// The precondition lets some of these through, and vectorization then stops at them.
std::optional<Reason> opWithoutVectorForm(LinalgOp op) {
  for (Operation &inner : op.getBlock()->without_terminator())
    if (!OpTrait::hasElementwiseMappableTraits(&inner) &&
        !isa<arith::ConstantOp, linalg::IndexOp, tensor::ExtractOp, affine::AffineApplyOp>(inner))
      return Reason{Obstacle::BodyOp, &inner};
  return std::nullopt;
}

} // namespace

Reason whyNotVectorized(Operation *op, const VectorizationRequest &request) {
  auto structured = dyn_cast<LinalgOp>(op);
  const bool passes = succeeded(linalg::vectorizeOpPrecondition(
      op, request.sizes, request.scalable, request.gathers, request.flattensConvolution));
  std::optional<Reason> reason;
  if (auto pad = dyn_cast<tensor::PadOp>(op); pad && !passes)
    reason = unfitPadding(pad, request);
  if (structured && !passes)
    reason = unmetPrecondition(structured, request);
  if (structured && !reason)
    reason = opWithoutVectorForm(structured);
  if (!reason && request.sizes.empty())
    reason = dynamicShape(op);
  return reason.value_or(
      passes ? Reason{Obstacle::Unknown}
             : Reason{.obstacle = Obstacle::Refused, .text = "vectorizeOpPrecondition"});
}

} // namespace irscope::record
