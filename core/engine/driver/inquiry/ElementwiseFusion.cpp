#include "driver/inquiry/Derivations.h"
#include "support/Sorting.h"

#include <mlir/Dialect/Linalg/Transforms/Transforms.h>

namespace irscope::record {
namespace {

using namespace mlir;
using linalg::GenericOp;
using linalg::LinalgOp;

/// The first loop of the consumer whose extent no operand would give once `use` is fused away.
std::optional<uint32_t> loopWithoutBound(GenericOp producer, GenericOp consumer, OpOperand &use) {
  const AffineMap toProducer =
      inversePermutation(producer.getIndexingMapMatchingResult(cast<OpResult>(use.get())))
          .compose(consumer.getMatchingIndexingMap(&use));
  SmallVector<AffineMap> maps;
  for (OpOperand &operand : consumer->getOpOperands())
    if (&operand != &use)
      maps.push_back(consumer.getMatchingIndexingMap(&operand));
  for (OpOperand *input : producer.getDpsInputOperands())
    maps.push_back(producer.getMatchingIndexingMap(input).compose(toProducer));
  for (uint32_t loop = 0; loop < consumer.getNumLoops(); ++loop)
    if (llvm::none_of(maps, [&](AffineMap map) {
          return llvm::is_contained(map.getResults(), getAffineDimExpr(loop, map.getContext()));
        }))
      return loop;
  return std::nullopt;
}

/// For a result of one linalg op that another takes.
Reason whyNotAcross(OpOperand &use) {
  Reason reason{Obstacle::Unknown, use.get().getDefiningOp(), use.getOwner(), use.get()};
  const auto because = [&](Obstacle obstacle, std::string text = {}) {
    reason.obstacle = obstacle;
    reason.text = std::move(text);
    return reason;
  };
  auto producer = cast<LinalgOp>(reason.other);
  auto consumer = cast<LinalgOp>(reason.witness);
  if (linalg::areElementwiseOpsFusable(&use))
    // That is the pass's whole cost model.
    return because(producer->hasOneUse() ? Obstacle::Unknown : Obstacle::ProducerHasOtherUses);
  if (producer.getNumReductionLoops() > 0)
    return because(Obstacle::ProducerReduces);
  if (!consumer.isDpsInput(&use))
    return because(Obstacle::UsedAsOutput);
  if (!producer.hasPureTensorSemantics())
    return because(Obstacle::ProducerOnBuffers);
  for (Operation *op : {reason.other, reason.witness})
    if (!isa<GenericOp>(op)) {
      reason.other = op;
      reason.detail = "linalg-generalize-named-ops";
      return because(Obstacle::NeedsOtherOp, GenericOp::getOperationName().str());
    }
  const AffineMap map = producer.getIndexingMapMatchingResult(cast<OpResult>(use.get()));
  if (!map.isPermutation())
    return because(Obstacle::ResultMapIsNoPermutation, llvm::to_string(map));
  const std::optional<uint32_t> loop =
      loopWithoutBound(cast<GenericOp>(reason.other), cast<GenericOp>(reason.witness), use);
  reason.number = loop.value_or(0);
  return loop ? because(Obstacle::LoopBoundLost)
              : because(Obstacle::Refused, "areElementwiseOpsFusable");
}

void addProducers(LinalgOp op, Reasons &reasons) {
  for (OpOperand &use : op->getOpOperands()) {
    Operation *definer = use.get().getDefiningOp();
    if (isa_and_nonnull<LinalgOp>(definer))
      reasons.push_back(whyNotAcross(use));
    else if (definer && isa<TensorType>(use.get().getType()))
      for (const Value earlier : definer->getOperands())
        if (auto producer = earlier.getDefiningOp<LinalgOp>())
          reasons.push_back({Obstacle::OpInBetween, producer, op, use.get()});
  }
}

void addConsumers(LinalgOp op, Reasons &reasons) {
  for (OpOperand &use : op->getUses()) {
    if (isa<LinalgOp>(use.getOwner())) {
      reasons.push_back(whyNotAcross(use));
      continue;
    }
    for (OpOperand &later : use.getOwner()->getUses())
      if (isa<LinalgOp>(later.getOwner()) && isa<TensorType>(later.get().getType()))
        reasons.push_back({Obstacle::OpInBetween, op, later.getOwner(), later.get()});
  }
}

} // namespace

Reasons whyNotFusedElementwise(Operation *op, const PassInvocation & /*setting*/) {
  auto subject = isa<LinalgOp>(op) ? cast<LinalgOp>(op) : op->getParentOfType<LinalgOp>();
  if (!subject)
    return {{.obstacle = Obstacle::NeedsOtherOp,
             .other = op,
             .text = GenericOp::getOperationName().str()}};
  Reasons reasons;
  addConsumers(subject, reasons);
  addProducers(subject, reasons);
  if (reasons.empty())
    reasons.push_back(
        {subject.hasPureTensorSemantics() ? Obstacle::NoNeighbour : Obstacle::ProducerOnBuffers,
         subject});
  // An output that a fill prepares is seldom what the question is about.
  sortStably(reasons,
             [](const Reason &reason) { return reason.obstacle == Obstacle::UsedAsOutput; });
  for (Reason &reason : reasons)
    reason.pattern = "FuseElementwiseOps";
  return reasons;
}

} // namespace irscope::record
