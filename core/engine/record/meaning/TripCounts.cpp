// Of MLIR's loops only scf.for gives its trip count. For the others it follows from their bounds.

#include "record/Versions.h"

#include "record/meaning/TripCounts.h"
#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Utils/StaticValueUtils.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// The highest of a lower bound's terms counts, and the lowest of an upper bound's.
using Terms = SmallVector<AffineExpr, 2>;

/// Writes indices as affine expressions, with a symbol for each value that it cannot see through.
class Expander {
public:
  explicit Expander(MLIRContext *context) : context_(context) {}

  Terms terms(AffineMap map, ValueRange operands, unsigned depth = 0) {
    const auto all =
        llvm::map_to_vector(operands, [&](Value each) { return term(each, depth + 1); });
    return llvm::map_to_vector<2>(map.getResults(), [&](AffineExpr result) {
      return result.replaceDimsAndSymbols(ArrayRef(all).take_front(map.getNumDims()),
                                          ArrayRef(all).drop_front(map.getNumDims()));
    });
  }

  /// `Extreme` is the op that takes the bound's highest or lowest term.
  template <class Extreme> Terms terms(OpFoldResult bound) {
    if (const auto value = dyn_cast<Value>(bound))
      if (auto extreme = value.getDefiningOp<Extreme>())
        return terms(extreme.getAffineMap(), extreme.getMapOperands());
    return {term(bound, 0)};
  }

  std::optional<TripCount> trips(const Terms &lower, const Terms &upper,
                                 std::optional<int64_t> step) {
    std::optional<int64_t> shortest;
    bool isUpperBound = false;
    for (const AffineExpr from : lower)
      for (const AffineExpr to : upper)
        if (const auto span =
                dyn_cast<AffineConstantExpr>(simplifyAffineExpr(to - from, 0, symbols_.size())))
          shortest = std::min(shortest.value_or(INT64_MAX), span.getValue());
        else
          isUpperBound = true;
    if (!shortest)
      return std::nullopt;
    if (*shortest <= 0)
      return TripCount{0};
    // Any step is at least 1.
    const bool stepIsKnown = step && *step > 0;
    return TripCount{llvm::divideCeil(static_cast<uint64_t>(*shortest), stepIsKnown ? *step : 1),
                     isUpperBound || (!stepIsKnown && *shortest > 1)};
  }

private:
  AffineExpr term(OpFoldResult index, unsigned depth) {
    constexpr unsigned kDeepest = 6;
    if (const std::optional<int64_t> constant = index ? getConstantIntValue(index) : std::nullopt)
      return getAffineConstantExpr(*constant, context_);
    const auto value = dyn_cast_if_present<Value>(index);
    if (Operation *op = value && depth < kDeepest ? value.getDefiningOp() : nullptr) {
      if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
        return terms(apply.getAffineMap(), apply.getMapOperands(), depth).front();
      if (isa<arith::AddIOp, arith::SubIOp>(op)) {
        const AffineExpr left = term(op->getOperand(0), depth + 1);
        const AffineExpr right = term(op->getOperand(1), depth + 1);
        return isa<arith::AddIOp>(op) ? left + right : left - right;
      }
    }
    return getAffineSymbolExpr(symbols_.try_emplace(value, symbols_.size()).first->second,
                               context_);
  }

  MLIRContext *context_;
  llvm::SmallDenseMap<Value, unsigned> symbols_;
};

SmallVector<std::optional<TripCount>> dimensionsOf(LoopLikeOpInterface loop) {
  Expander expand(loop->getContext());
  SmallVector<std::optional<TripCount>> dimensions;
  const auto add = [&](const Terms &lower, const Terms &upper, std::optional<int64_t> step) {
    dimensions.push_back(expand.trips(lower, upper, step));
  };
  if (auto single = dyn_cast<affine::AffineForOp>(*loop)) {
    add(expand.terms(single.getLowerBoundMap(), single.getLowerBoundOperands()),
        expand.terms(single.getUpperBoundMap(), single.getUpperBoundOperands()),
        single.getStepAsInt());
  } else if (auto parallel = dyn_cast<affine::AffineParallelOp>(*loop)) {
    for (const auto [index, step] : llvm::enumerate(parallel.getSteps()))
      add(expand.terms(parallel.getLowerBoundMap(index), parallel.getLowerBoundsOperands()),
          expand.terms(parallel.getUpperBoundMap(index), parallel.getUpperBoundsOperands()), step);
  } else if (const auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds(),
             steps = loop.getLoopSteps();
             lower && upper && steps) {
    for (const auto [from, to, step] : llvm::zip(*lower, *upper, *steps)) {
      // Narrower integers wrap around, and may compare without sign.
      if (const auto value = dyn_cast<Value>(to); value && !value.getType().isIndex())
        return {};
      add(expand.terms<affine::AffineMaxOp>(from), expand.terms<affine::AffineMinOp>(to),
          getConstantIntValue(step));
    }
  }
  return dimensions;
}

} // namespace

std::optional<TripCount> tripCountOf(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return std::nullopt;
  if (const std::optional<APInt> count = staticTripCountOf(loop))
    return TripCount{count->getLimitedValue()};
  const SmallVector<std::optional<TripCount>> dimensions = dimensionsOf(loop);
  if (llvm::any_of(dimensions, [](const auto &each) { return each && each->count == 0; }))
    return TripCount{0};
  if (dimensions.empty() ||
      llvm::is_contained(llvm::map_range(dimensions, std::logical_not()), true))
    return std::nullopt;
  TripCount all{1};
  for (const std::optional<TripCount> &each : dimensions)
    all = {llvm::SaturatingMultiply(all.count, each->count),
           all.isUpperBound || each->isUpperBound};
  return all;
}

} // namespace irscope::record
