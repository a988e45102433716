// Watches the two hoisting passes. They call moveBefore on every allocation that they consider,
// even one that stays, and give no reason; the reason is derived from the analyses that they use.

#include "record/Hooks.h"
#include "record/meaning/OpFactOverrides.h"
#include "record/watch/PassWatcher.h"

#include <mlir/Dialect/Bufferization/Transforms/BufferUtils.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;
using Aliases = BufferViewFlowAnalysis::ValueSetT;

struct Stop {
  HoistStop cause = HoistStop::Unknown;
  Value value;
};

class HoistingWatcher : public PassWatcher {
public:
  HoistingWatcher(Stepper &stepper, Operation *scope, bool leavesLoops)
      : stepper_(stepper), mirror_(stepper.mirror()), scope_(scope), leavesLoops_(leavesLoops) {}

  bool move(Operation *op, Block *destination, function_ref<void()> perform) override {
    if (op->getNumResults() == 0 || !mirror_.node(op))
      return false;
    stepper_.open(op, "hoisting");
    if (!flow_)
      flow_.emplace(scope_);
    const Aliases aliases = flow_->resolve(op->getResult(0));
    const bool isSkipped =
        destination != op->getBlock() &&
        stepper_.steering().skips(StepKind::Hoist, op->getName().getStringRef(), op);
    const Stop stop = isSkipped ? Stop{HoistStop::Overridden} : stopAt(destination, op, aliases);
    Operation *from = op->getParentOp();
    if (!isSkipped) {
      const Hooks::Mute mute;
      perform();
    }
    mirror_.linked(op);
    stepper_.close();

    const bool moved = stepper_.flush();
    stepper_.rows().hoists.push_back({moved ? stepper_.step() : stepper_.lastStep(),
                                      stepper_.pass(), mirror_.idOf(op), moved, stop.cause,
                                      mirror_.idOf(from), mirror_.idOf(op->getParentOp()),
                                      mirror_.idOf(stop.value)});
    for (Operation *crossed = from; crossed && crossed != op->getParentOp();
         crossed = crossed->getParentOp())
      stepper_.rows().crossings.push_back({stepper_.step(), mirror_.idOf(crossed)});
    stepper_.commitIfChanged({StepKind::Hoist, op->getName().getStringRef()});
    return true;
  }

private:
  /// The operand that is defined last, which the allocation cannot pass.
  Value lowestOperand(Operation *op) {
    Value lowest;
    for (Value operand : op->getOperands())
      if (!lowest || dominance_.dominates(lowest.getParentBlock(), operand.getParentBlock()))
        lowest = operand;
    return lowest;
  }

  /// The first of the aliases that is defined or used outside `op`.
  Value aliasOutside(Operation *op, const Aliases &aliases) {
    Value first;
    const auto isOutside = [&](Operation *other) { return !op->isProperAncestor(other); };
    for (Value alias : aliases)
      if ((!op->isAncestor(alias.getParentBlock()->getParentOp()) ||
           llvm::any_of(alias.getUsers(), isOutside)) &&
          (!first || mirror_.idOf(alias) < mirror_.idOf(first)))
        first = alias;
    return first;
  }

  Stop stopAt(Block *block, Operation *op, const Aliases &aliases) {
    Operation *barrier = block->getParentOp();
    Block *common = bufferization::findCommonDominator(op->getResult(0), aliases, dominance_);
    Value size = lowestOperand(op);
    if (isa<FunctionOpInterface>(barrier) && block->isEntryBlock())
      return {HoistStop::FunctionEntry};
    if (leavesLoops_) {
      if (size && size.getParentRegion() == block->getParent())
        return {isLoop(barrier) ? HoistStop::SizeDependency : HoistStop::NotALoop, size};
      if (!isLoop(barrier))
        return {HoistStop::NotALoop};
    } else {
      if (block == common)
        return {HoistStop::AlreadyDominates};
      if (size && size.getParentBlock() == block)
        return {HoistStop::SizeDependency, size};
      if (!isa<LoopLikeOpInterface, RegionBranchOpInterface>(barrier))
        return {HoistStop::NotALoop};
    }
    if (barrier->hasTrait<OpTrait::HasParallelRegion>())
      return {HoistStop::ParallelBarrier};
    if (isLoop(barrier) && common && dominance_.dominates(common, barrier->getBlock()))
      return {HoistStop::Escapes, aliasOutside(barrier, aliases)};
    return {};
  }

  Stepper &stepper_;
  Mirror &mirror_;
  Operation *scope_;
  bool leavesLoops_;
  std::optional<BufferViewFlowAnalysis> flow_;
  DominanceInfo dominance_;
};

} // namespace

std::unique_ptr<PassWatcher> watchHoisting(Stepper &stepper, Pass &pass, Operation *op) {
  const PassRole role = roleOfPass(pass.getArgument());
  if (role != PassRole::LoopHoisting && role != PassRole::BranchHoisting)
    return nullptr;
  return std::make_unique<HoistingWatcher>(stepper, op, role == PassRole::LoopHoisting);
}

} // namespace irscope::record
