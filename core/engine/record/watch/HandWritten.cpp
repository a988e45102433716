// Watches passes that edit the IR by hand, with no patterns, and yet rewrite one op after another.

#include "record/watch/PassWatcher.h"

#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/MemorySlotInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// What shows that the pass is done with an op.
struct Ending {
  bool (*erasureOf)(Operation *) = nullptr;
  bool isMove = false;
  bool isLoopUtility = false;
};

std::optional<Ending> endingOf(StringRef pass) {
  const auto hasRegions = [](Operation *op) { return op->getNumRegions() > 0; };
  const auto isCallOrCallee = [](Operation *op) {
    return isa<CallOpInterface, FunctionOpInterface>(op);
  };
  const auto isSlot = [](Operation *op) {
    return isa<PromotableAllocationOpInterface, DestructurableAllocationOpInterface>(op);
  };
  const auto isOneOf = [pass](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, pass);
  };
  if (pass == "inline")
    return Ending{isCallOrCallee};
  if (isOneOf({"mem2reg", "sroa"}))
    return Ending{isSlot};
  if (isOneOf({"affine-loop-fusion", "affine-loop-tile", "affine-parallelize",
               "scf-parallel-loop-tiling", "gpu-kernel-outlining"}))
    return Ending{hasRegions};
  if (isOneOf({"affine-loop-invariant-code-motion", "loop-invariant-code-motion"}))
    return Ending{.isMove = true};
  if (isOneOf({"affine-loop-unroll", "affine-loop-unroll-jam", "affine-loop-normalize",
               "affine-loop-coalescing"}))
    return Ending{.isLoopUtility = true};
  return std::nullopt;
}

class HandWrittenWatcher : public PassWatcher {
public:
  HandWrittenWatcher(Stepper &stepper, StringRef pass, Operation *anchor, Ending ending)
      : stepper_(stepper), pass_(pass), anchor_(anchor), ending_(ending) {}
  ~HandWrittenWatcher() override { stepper_.mirror().trackUsers(nullptr); }
  HandWrittenWatcher(const HandWrittenWatcher &) = delete;
  HandWrittenWatcher &operator=(const HandWrittenWatcher &) = delete;

  bool erase(Operation *op, function_ref<void()> perform) override {
    return ending_.erasureOf && ending_.erasureOf(op) && record(op, perform);
  }
  bool move(Operation *op, Block * /*destination*/, function_ref<void()> perform) override {
    return ending_.isMove &&
           (stepper_.steering().skips(StepKind::Pattern, pass_, op) || record(op, perform));
  }
  bool transformLoop(Operation *loop, function_ref<void()> perform) override {
    return ending_.isLoopUtility && record(loop, perform);
  }

private:
  bool record(Operation *op, function_ref<void()> perform) {
    Mirror &mirror = stepper_.mirror();
    if (!mirror.node(op))
      return false;
    const StepLabel label = isa<FunctionOpInterface>(op)
                                ? StepLabel{StepKind::Erase, op->getName().getStringRef()}
                                : StepLabel{StepKind::Pattern, pass_};
    stepper_.join(op);
    perform();
    stepper_.close();
    if (Operation *survivor = stepper_.subjectIfAlive())
      mirror.linked(survivor);
    mirror.trackUsers(anchor_);
    mirror.reconcileMoved();
    stepper_.commitIfChanged(label);
    return true;
  }

  Stepper &stepper_;
  StringRef pass_;
  Operation *anchor_;
  Ending ending_;
};

} // namespace

std::unique_ptr<PassWatcher> watchHandWritten(Stepper &stepper, Pass &pass, Operation *op) {
  const std::optional<Ending> ending = endingOf(pass.getArgument());
  return ending ? std::make_unique<HandWrittenWatcher>(stepper, pass.getArgument(), op, *ending)
                : nullptr;
}

} // namespace irscope::record
