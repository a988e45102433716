// Why an op is not merged with an equal one, or not moved out of its loop.

#include "driver/inquiry/Derivations.h"
#include "support/Sorting.h"

#include <mlir/IR/Dominance.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr size_t kMostTwins = 3;

std::optional<Reason> whyNeverMerged(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>())
    return Reason{Obstacle::IsTerminator};
  if (llvm::any_of(op->getRegions(), [](Region &each) { return each.getBlocks().size() > 1; }))
    return Reason{Obstacle::HasSeveralBlocks};
  const auto effects = getEffectsRecursively(op);
  if (!effects)
    return Reason{Obstacle::UnknownEffects};
  for (const MemoryEffects::EffectInstance &each : *effects)
    if (!isa<MemoryEffects::Read>(each.getEffect()))
      return Reason{.obstacle = Obstacle::HasEffects,
                    .number = raw(isa<MemoryEffects::Allocate>(each.getEffect()) ? Effect::Allocate
                                  : isa<MemoryEffects::Free>(each.getEffect())   ? Effect::Free
                                                                                 : Effect::Write)};
  return std::nullopt;
}

bool mayWrite(Operation *op) {
  const auto effects = getEffectsRecursively(op);
  return !effects || llvm::any_of(*effects, [](const MemoryEffects::EffectInstance &each) {
    return isa<MemoryEffects::Write>(each.getEffect());
  });
}

Reason whyNotWithEqual(Operation *op, Operation *twin, const DominanceInfo &dominance) {
  const auto scopeOf = [](Operation *each) {
    return each->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  };
  if (scopeOf(op) != scopeOf(twin))
    return {Obstacle::Isolated, twin, scopeOf(op)->isAncestor(twin) ? scopeOf(twin) : scopeOf(op)};
  const bool isLater = dominance.properlyDominates(twin, op, /*enclosingOpOk=*/false);
  if (!isLater && !dominance.properlyDominates(op, twin, /*enclosingOpOk=*/false))
    return {Obstacle::NoDominance, twin};
  if (isMemoryEffectFree(op))
    return {Obstacle::Unknown};
  if (op->getBlock() != twin->getBlock())
    return {Obstacle::ReadsInTwoBlocks, twin};
  const auto [first, second] = isLater ? std::pair(twin, op) : std::pair(op, twin);
  for (Operation *between = first; between && between != second; between = between->getNextNode())
    if (mayWrite(between))
      return {Obstacle::WriteInBetween, twin, between};
  return {Obstacle::Unknown};
}

/// For an op of the same name that is not equivalent.
Reasons differencesFrom(Operation *op, Operation *twin) {
  Reasons found;
  const SmallVector<Value> operands(op->getOperands());
  const SmallVector<Value> others(twin->getOperands());
  const bool isReordered = op->hasTrait<OpTrait::IsCommutative>() &&
                           std::is_permutation(operands.begin(), operands.end(), others.begin());
  for (const auto [index, own] : llvm::enumerate(op->getOperands()))
    if (!isReordered && own != twin->getOperand(index))
      found.push_back({Obstacle::OperandDiffers, twin, nullptr, twin->getOperand(index),
                       static_cast<uint32_t>(index)});
  const DictionaryAttr ours = op->getAttrDictionary();
  const DictionaryAttr theirs = twin->getAttrDictionary();
  for (const NamedAttribute each :
       llvm::concat<const NamedAttribute>(ours.getValue(), theirs.getValue()))
    if (ours.get(each.getName()) != theirs.get(each.getName())) {
      found.push_back(
          {.obstacle = Obstacle::AttributeDiffers, .other = twin, .text = each.getName().str()});
      break;
    }
  if (!llvm::equal(op->getResultTypes(), twin->getResultTypes()))
    found.push_back({Obstacle::TypeDiffers, twin});
  if (found.empty())
    found.push_back({op->getNumRegions() > 0 ? Obstacle::BodyDiffers : Obstacle::Unknown, twin});
  return found;
}

} // namespace

Reasons whyNotMerged(Operation *op, const PassInvocation &setting) {
  if (const std::optional<Reason> never = whyNeverMerged(op))
    return {*never};
  const DominanceInfo dominance;
  Operation *scope = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  Reasons equal;
  Reasons nearest;
  setting.anchor()->walk([&](Operation *twin) {
    if (twin == op || twin->getName() != op->getName() ||
        twin->getNumOperands() != op->getNumOperands())
      return;
    if (OperationEquivalence::isEquivalentTo(op, twin, OperationEquivalence::IgnoreLocations))
      equal.push_back(whyNotWithEqual(op, twin, dominance));
    else if (Reasons differences = differencesFrom(op, twin);
             scope->isAncestor(twin) && (nearest.empty() || differences.size() < nearest.size()))
      nearest = std::move(differences);
  });
  sortStably(equal, [](const Reason &reason) { return reason.obstacle == Obstacle::Isolated; });
  equal.resize(std::min(equal.size(), kMostTwins));
  return !equal.empty() ? equal : !nearest.empty() ? nearest : Reasons{{Obstacle::NoTwin}};
}

Reasons whyNotHoisted(Operation *op, const PassInvocation & /*setting*/) {
  auto loop = op->getParentOfType<LoopLikeOpInterface>();
  if (!loop)
    return {{Obstacle::NotInLoop}};
  if (op->hasTrait<OpTrait::IsTerminator>())
    return {{Obstacle::IsTerminator}};
  Reasons reasons;
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      if (reasons.empty() && !op->isAncestor(operand.getParentRegion()->getParentOp()) &&
          !loop.isDefinedOutsideOfLoop(operand))
        reasons.push_back({Obstacle::DependsOnLoop, loop, nullptr, operand});
  });
  if (!isMemoryEffectFree(op))
    reasons.push_back({Obstacle::TouchesMemory, loop});
  else if (!isSpeculatable(op))
    reasons.push_back({Obstacle::NotSpeculatable, loop});
  if (op->getParentOp() != loop)
    reasons.push_back({Obstacle::NestedInLoop, loop, op->getParentOp()});
  return reasons;
}

} // namespace irscope::record
