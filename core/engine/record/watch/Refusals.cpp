// The analysis has three grounds for a refusal and tries them in a fixed order: a write to a
// tensor that is not writable, a write in a parallel region, and a read after a write.

#include "record/watch/Refusals.h"

#include <mlir/IR/Dominance.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;
using namespace mlir::bufferization;

bool comesBefore(Operation *first, Operation *second) {
  const DominanceInfo dominance;
  for (; first && !first->isProperAncestor(second); first = first->getParentOp())
    if (dominance.properlyDominates(first, second))
      return true;
  return false;
}

/// Whether `write` falls between `definition` and its readers.
bool clobbers(OpOperand &write, Value definition, const OneShotAnalysisState &state) {
  Operation *writer = write.getOwner();
  Operation *definer = definition.getDefiningOp();
  if (definer ? comesBefore(writer, definer) || definer->isProperAncestor(writer)
              : !definition.getParentBlock()->findAncestorOpInBlock(*writer))
    return false;
  const AliasingValueList aliases = state.getAliasingValues(write);
  return aliases.getNumAliases() != 1 || aliases.getAliases().front().value != definition;
}

/// The loop whose next iteration brings a read that stands above the write after it.
Operation *repeatingOp(OpOperand &read, OpOperand &write, Value definition,
                       const BufferizationOptions &options) {
  if (&read != &write && !comesBefore(read.getOwner(), write.getOwner()))
    return nullptr;
  for (Region *region = read.getOwner()->getParentRegion();
       region && !region->isAncestor(definition.getParentRegion());
       region = region->getParentRegion())
    if (auto op = options.dynCastBufferizableOp(region->getParentOp());
        op && op.isRepetitiveRegion(region->getRegionNumber()) && op->isAncestor(write.getOwner()))
      return op;
  return nullptr;
}

std::optional<Refusal> conflictBetween(OpOperand &read, OpOperand &write,
                                       const OneShotAnalysisState &state) {
  for (const Value definition : state.findDefinitions(&read))
    if (clobbers(write, definition, state))
      return Refusal{Placement::Conflict, definition, &write, &read,
                     repeatingOp(read, write, definition, state.getOptions())};
  return std::nullopt;
}

/// What would share one buffer if the operand were in place.
class Sharing {
public:
  Sharing(OpOperand &operand, const OneShotAnalysisState &state) : state_(state) {
    const auto add = [this](Value value) { values_.insert(value); };
    state.applyOnAliases(operand.get(), add);
    for (const AliasingValue &alias : state.getAliasingValues(operand))
      state.applyOnAliases(alias.value, add);
    if (state.bufferizesToMemoryWrite(operand))
      writes_.push_back(&operand);
    for (const Value value : values_)
      for (OpOperand &use : value.getUses())
        if (state.isInPlace(use) && state.bufferizesToMemoryWrite(use))
          writes_.push_back(&use);
  }

  [[nodiscard]] std::optional<Refusal> unwritable() const {
    if (writes_.empty())
      return std::nullopt;
    for (const Value value : values_)
      if (!state_.isWritable(value))
        return Refusal{Placement::NotWritable, value, writes_.front()};
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Refusal> parallel() const {
    if (!state_.getOptions().checkParallelRegions || writes_.empty())
      return std::nullopt;
    // What is read goes back to a buffer that was made on the other side of a parallel region.
    const auto allocates = [this](Value value) {
      auto op = state_.getOptions().dynCastBufferizableOp(value);
      return op && op.bufferizesToAllocation(value);
    };
    const auto isWritten = [this](Value value) { return state_.bufferizesToMemoryWrite(value); };
    const std::optional<Refusal> direct = acrossParallelRegion(isWritten);
    return direct ? direct : acrossParallelRegion(allocates);
  }

  /// The analysis asks nothing of an op without the interface, so its conflicts are searched for.
  [[nodiscard]] std::optional<Refusal> conflictOfUnknownOp() const {
    const auto isKnown = [this](OpOperand &use) {
      return state_.getOptions().dynCastBufferizableOp(use.getOwner());
    };
    for (OpOperand *write : writes_)
      for (const Value value : values_)
        for (OpOperand &read : value.getUses()) {
          if ((isKnown(read) && isKnown(*write)) || !state_.bufferizesToMemoryRead(read))
            continue;
          const std::optional<Refusal> refusal = conflictBetween(read, *write, state_);
          const bool readsLater =
              &read != write && !comesBefore(read.getOwner(), write->getOwner()) &&
              !insideMutuallyExclusiveRegions(read.getOwner(), write->getOwner());
          if (refusal && (readsLater || refusal->region))
            return refusal;
        }
    return std::nullopt;
  }

private:
  [[nodiscard]] std::optional<Refusal>
  acrossParallelRegion(function_ref<bool(Value)> defines) const {
    // Any read of the buffer will do for the analysis, but one in the region tells the most.
    std::optional<Refusal> first;
    for (const Value value : values_)
      for (OpOperand &use : value.getUses()) {
        if (!isRead(use))
          continue;
        for (Value definition : state_.findValueInReverseUseDefChain(&use, defines))
          for (OpOperand *write : writes_) {
            Region *defined = getParallelRegion(definition.getParentRegion(), state_.getOptions());
            Region *written =
                getParallelRegion(write->getOwner()->getParentRegion(), state_.getOptions());
            if (defined == written)
              continue;
            Region *region =
                written && (!defined || defined->isAncestor(written)) ? written : defined;
            const Refusal refusal{Placement::ParallelRegion, definition, write, &use,
                                  region->getParentOp()};
            if (refusal.region->isAncestor(use.getOwner()))
              return refusal;
            first = first.value_or(refusal);
          }
      }
    return first;
  }

  // An operand that is only passed on counts as read if what it becomes is read.
  [[nodiscard]] bool isRead(OpOperand &use) const {
    return state_.bufferizesToMemoryRead(use) ||
           (!state_.bufferizesToMemoryWrite(use) &&
            llvm::any_of(state_.getAliasingValues(use), [this](const AliasingValue &alias) {
              return state_.isValueRead(alias.value);
            }));
  }

  const OneShotAnalysisState &state_;
  SetVector<Value> values_;
  SmallVector<OpOperand *> writes_;
};

} // namespace

Refusal deriveRefusal(OpOperand &operand, OpOperand *read, OpOperand *write,
                      const OneShotAnalysisState &state) {
  if (read && write)
    return conflictBetween(*read, *write, state).value_or(Refusal{});
  const Sharing sharing(operand, state);
  if (const std::optional<Refusal> refusal = sharing.unwritable())
    return *refusal;
  if (const std::optional<Refusal> refusal = sharing.parallel())
    return *refusal;
  return sharing.conflictOfUnknownOp().value_or(Refusal{});
}

} // namespace irscope::record
