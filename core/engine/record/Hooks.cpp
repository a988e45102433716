#include "record/Hooks.h"

#include "record/Interpose.h"
#include "record/Rewrites.h"
#include "record/ThreadState.h"
#include "record/Versions.h"
#include "record/steer/DriverObserver.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Affine/LoopFusionUtils.h>
#include <mlir/Dialect/Affine/LoopUtils.h>
#include <mlir/Dialect/Affine/Utils.h>
#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>
#include <mlir/Dialect/Linalg/Transforms/Transforms.h>
#include <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/RegionUtils.h>

using namespace mlir;
using irscope::record::DriverObserver;
using irscope::record::Hooks;
using irscope::record::Overload;
using irscope::record::Rewrites;
using irscope::record::ThreadState;

thread_local Rewrites *Hooks::target = nullptr;
thread_local DriverObserver *Hooks::observer = nullptr;
thread_local unsigned ThreadState::serialDepth = 0;
thread_local bool ThreadState::omitsOpsFromDiagnostics = false;

namespace {

thread_local unsigned opsLinked = 0;

template <class Call> void notify(Call call) {
  if (Rewrites *target = Hooks::target)
    call(*target);
}

void notifyLinked(auto *item) {
  notify([&](Rewrites &target) { target.mirror().linked(item); });
}
void notifyUnlinked(auto *item) {
  notify([&](Rewrites &target) { target.mirror().unlinked(item); });
}
void notifyDestroyed(auto *item) {
  notify([&](Rewrites &target) { target.mirror().destroyed(item); });
}

void move(Operation *op, Block *destination, llvm::function_ref<void()> perform) {
  if (Rewrites *target = Hooks::target)
    target->move(op, destination, perform);
  else
    perform();
}

/// A long block may be split at each of its loops, so the ops that move are not reported singly.
Block *split(Block *head, llvm::function_ref<Block *()> perform) {
  Block *tail = [&] {
    const Hooks::Mute mute;
    return perform();
  }();
  notify([&](Rewrites &target) { target.mirror().split(head, tail); });
  return tail;
}

LogicalResult transformLoop(Operation *loop, function_ref<LogicalResult()> perform) {
  if (!Hooks::target)
    return perform();
  LogicalResult result = failure();
  Hooks::target->transformLoop(loop, [&] { result = perform(); });
  return result;
}

LogicalResult driveGreedily(Operation *scope, const GreedyRewriteConfig &config,
                            function_ref<LogicalResult()> perform) {
  if (Hooks::observer)
    Hooks::observer->beginGreedy(scope, config);
  const LogicalResult converged = Hooks::target ? Hooks::target->driveGreedily(perform) : perform();
  if (Hooks::observer)
    Hooks::observer->endGreedy();
  return converged;
}

void notifySuperseded(Operation *op) {
  notify([&](Rewrites &target) { target.conversions().supersede(op); });
}

LogicalResult convert(ArrayRef<Operation *> roots, const ConversionTarget &legal, bool isFull,
                      function_ref<LogicalResult()> perform) {
  Rewrites *target = Hooks::target;
  return target ? target->conversions().drive(roots, legal, isFull, target->inquiry(), perform)
                : perform();
}

} // namespace

bool Hooks::work(MLIRContext *context) {
  const Mute mute;
  const unsigned before = opsLinked;
  const Location nowhere = UnknownLoc::get(context);
  OwningOpRef<ModuleOp> probe = ModuleOp::create(nowhere);
  OpBuilder builder = OpBuilder::atBlockEnd(probe->getBody());
  ModuleOp::create(builder, nowhere);
  return opsLinked != before;
}

// Settings of the context. Its own locks do not go by these, and so stay on.

IRSCOPE_HOOK bool MLIRContext::isMultithreadingEnabled() {
  IRSCOPE_ORIGINAL(&MLIRContext::isMultithreadingEnabled);
  return ThreadState::serialDepth == 0 && original(this);
}

IRSCOPE_HOOK bool MLIRContext::shouldPrintOpOnDiagnostic() {
  IRSCOPE_ORIGINAL(&MLIRContext::shouldPrintOpOnDiagnostic);
  return !ThreadState::omitsOpsFromDiagnostics && original(this);
}

// The lists of ops and blocks.

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::addNodeToList(Operation *op) {
  IRSCOPE_ORIGINAL(&ilist_traits::addNodeToList);
  notify([op](Rewrites &target) { target.insert(op); });
  original(this, op);
  ++opsLinked;
  notifyLinked(op);
}

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::removeNodeFromList(Operation *op) {
  IRSCOPE_ORIGINAL(&ilist_traits::removeNodeFromList);
  notifyUnlinked(op);
  original(this, op);
  notify([op](Rewrites &target) { target.unlink(op); });
}

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::deleteNode(Operation *op) {
  IRSCOPE_ORIGINAL(&ilist_traits::deleteNode);
  notifyDestroyed(op);
  original(op);
}

IRSCOPE_HOOK void
llvm::ilist_traits<Operation>::transferNodesFromList(ilist_traits<Operation> &otherList,
                                                     op_iterator first, op_iterator last) {
  IRSCOPE_ORIGINAL(&ilist_traits::transferNodesFromList);
  Block *from = otherList.getContainingBlock();
  if (Hooks::target && (first != from->begin() || last != from->end() ||
                        !Hooks::target->mirror().rejoined(getContainingBlock(), from)))
    for (op_iterator at = first; at != last; ++at)
      notifyLinked(&*at);
  original(this, otherList, first, last);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::addNodeToList(Block *block) {
  IRSCOPE_ORIGINAL(&ilist_traits::addNodeToList);
  original(this, block);
  notifyLinked(block);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::removeNodeFromList(Block *block) {
  IRSCOPE_ORIGINAL(&ilist_traits::removeNodeFromList);
  notifyUnlinked(block);
  original(this, block);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::transferNodesFromList(ilist_traits<Block> &otherList,
                                                                   block_iterator first,
                                                                   block_iterator last) {
  IRSCOPE_ORIGINAL(&ilist_traits::transferNodesFromList);
  for (block_iterator at = first; Hooks::target && at != last; ++at)
    notifyLinked(&*at);
  original(this, otherList, first, last);
}

// Functions into which libMLIR has inlined those above.

IRSCOPE_HOOK void Operation::erase() {
  IRSCOPE_ORIGINAL(&Operation::erase);
  Rewrites *target = Hooks::target;
  if (!target) {
    original(this);
    return;
  }
  target->touch(this, "erased");
  target->eraseDirectly(this, [&] {
    notifyDestroyed(this);
    original(this);
  });
}

IRSCOPE_HOOK void Operation::destroy() {
  IRSCOPE_ORIGINAL(&Operation::destroy);
  notifyDestroyed(this);
  original(this);
}

IRSCOPE_HOOK void Operation::remove() {
  IRSCOPE_ORIGINAL(&Operation::remove);
  notifyUnlinked(this);
  original(this);
}

IRSCOPE_HOOK void Operation::moveBefore(Operation *existingOp) {
  IRSCOPE_ORIGINAL(Overload<Operation *>::of(&Operation::moveBefore));
  move(this, existingOp->getBlock(), [&] { original(this, existingOp); });
}

IRSCOPE_HOOK void Operation::moveAfter(Operation *existingOp) {
  IRSCOPE_ORIGINAL(Overload<Operation *>::of(&Operation::moveAfter));
  move(this, existingOp->getBlock(), [&] { original(this, existingOp); });
}

IRSCOPE_HOOK void Operation::moveBefore(Block *block, Block::iterator iterator) {
  IRSCOPE_ORIGINAL(Overload<Block *, Block::iterator>::of(&Operation::moveBefore));
  move(this, block, [&] { original(this, block, iterator); });
}

IRSCOPE_HOOK void Block::erase() {
  IRSCOPE_ORIGINAL(&Block::erase);
  notifyDestroyed(this);
  original(this);
}

IRSCOPE_HOOK Block *Block::splitBlock(iterator splitBefore) {
  IRSCOPE_ORIGINAL(Overload<iterator>::of(&Block::splitBlock));
  return split(this, [&] { return original(this, splitBefore); });
}

IRSCOPE_HOOK BlockArgument Block::addArgument(Type type, Location loc) {
  IRSCOPE_ORIGINAL(&Block::addArgument);
  notify([this](Rewrites &target) { target.mirror().modified(this); });
  return original(this, type, loc);
}

// Block's destructor. As a C++ definition it would destroy the members a second time.
void destroyBlock(Block *block) asm("_ZN4mlir5BlockD1Ev");
IRSCOPE_HOOK void destroyBlock(Block *block) {
  IRSCOPE_ORIGINAL(&destroyBlock);
  notifyDestroyed(block);
  original(block);
}

IRSCOPE_HOOK Operation *Operation::clone(IRMapping &mapper, CloneOptions options) {
  IRSCOPE_ORIGINAL(Overload<IRMapping &, CloneOptions>::of(&Operation::clone));
  Operation *clone = original(this, mapper, options);
  notify([&](Rewrites &target) {
    target.touch(this, "cloned");
    target.mirror().cloned(this, clone);
  });
  return clone;
}

// Rewriters.

IRSCOPE_HOOK void RewriterBase::finalizeOpModification(Operation *op) {
  IRSCOPE_ORIGINAL(&RewriterBase::finalizeOpModification);
  original(this, op);
  notify([&](Rewrites &target) {
    target.touch(op, "changed");
    target.mirror().modified(op);
  });
}

IRSCOPE_HOOK void RewriterBase::replaceOp(Operation *op, ValueRange newValues) {
  IRSCOPE_ORIGINAL(Overload<Operation *, ValueRange>::of(&RewriterBase::replaceOp));
  notify([&](Rewrites &target) { target.replace(op, newValues); });
  original(this, op, newValues);
}

IRSCOPE_HOOK void RewriterBase::replaceOp(Operation *op, Operation *newOp) {
  IRSCOPE_ORIGINAL(Overload<Operation *, Operation *>::of(&RewriterBase::replaceOp));
  notify([&](Rewrites &target) { target.replace(op, newOp->getResults()); });
  original(this, op, newOp);
}

IRSCOPE_HOOK void RewriterBase::eraseOp(Operation *op) {
  IRSCOPE_ORIGINAL(&RewriterBase::eraseOp);
  if (Rewrites *target = Hooks::target)
    target->erase(op, [&] { original(this, op); });
  else
    original(this, op);
}

IRSCOPE_HOOK Block *RewriterBase::splitBlock(Block *block, Block::iterator before) {
  IRSCOPE_ORIGINAL(&RewriterBase::splitBlock);
  return split(block, [&] { return original(this, block, before); });
}

// Bufferization makes each of its copies here, with whichever op its options say.
IRSCOPE_HOOK LogicalResult bufferization::BufferizationOptions::createMemCpy(OpBuilder &b,
                                                                             Location loc,
                                                                             Value from,
                                                                             Value to) const {
  IRSCOPE_ORIGINAL(&BufferizationOptions::createMemCpy);
  Block *block = b.getInsertionBlock();
  const Block::iterator end = b.getInsertionPoint();
  const auto last = [&] { return !block || end == block->begin() ? nullptr : &*std::prev(end); };
  Operation *before = last();
  const LogicalResult made = original(this, b, loc, from, to);
  if (succeeded(made) && last() != before) {
    Operation *copy = last();
    for (Operation *op = copy; op != before; op = op->getPrevNode())
      if (llvm::is_contained(op->getOperands(), from) && llvm::is_contained(op->getOperands(), to))
        copy = op;
    notify([&](Rewrites &target) { target.mirror().madeAsMemcpy(copy, from, to); });
  }
  return made;
}

// Drivers.

IRSCOPE_HOOK LogicalResult Operation::fold(SmallVectorImpl<OpFoldResult> &results) {
  IRSCOPE_ORIGINAL(Overload<decltype(results)>::of(&Operation::fold));
  const auto perform = [&] { return original(this, results); };
  const LogicalResult folded =
      Hooks::target ? Hooks::target->fold(this, results, perform) : perform();
  if (Hooks::observer && succeeded(folded))
    Hooks::observer->folded(this);
  return folded;
}

IRSCOPE_HOOK LogicalResult PatternApplicator::matchAndRewrite(
    Operation *op, PatternRewriter &rewriter, function_ref<bool(const Pattern &)> canApply,
    function_ref<void(const Pattern &)> onFailure,
    function_ref<LogicalResult(const Pattern &)> onSuccess) {
  IRSCOPE_ORIGINAL(&PatternApplicator::matchAndRewrite);
  DriverObserver *observer = Hooks::observer;
  if (!Hooks::target && !observer)
    return original(this, op, rewriter, canApply, onFailure, onSuccess);
  const auto perform = [&](Rewrites::PatternCallbacks callbacks) {
    // A conversion may yet refuse what a pattern made, which is no fault of the pattern's.
    bool matched = false;
    const auto begins = [&](const Pattern &pattern) {
      const bool applies = callbacks.allows(pattern) && (!canApply || canApply(pattern));
      if (applies)
        callbacks.begin(pattern);
      if (applies && observer)
        observer->beginAttempt(pattern, op);
      return applies;
    };
    const auto fails = [&](const Pattern &pattern) {
      if (onFailure)
        onFailure(pattern);
      if (observer)
        observer->endAttempt(false);
      (std::exchange(matched, false) ? callbacks.refused : callbacks.failed)();
    };
    const auto succeeds = [&](const Pattern &pattern) {
      matched = true;
      return onSuccess ? onSuccess(pattern) : success();
    };
    return original(this, op, rewriter, begins, fails, succeeds);
  };
  const LogicalResult applied =
      Hooks::target
          ? Hooks::target->applyPatterns(op, rewriter, perform)
          : perform({[](const Pattern &) { return true; }, [](const Pattern &) {}, [] {}, [] {}});
  if (observer && succeeded(applied))
    observer->endAttempt(true);
  return applied;
}

IRSCOPE_HOOK LogicalResult mlir::applyPatternsGreedily(Region &region,
                                                       const FrozenRewritePatternSet &patterns,
                                                       GreedyRewriteConfig config, bool *changed) {
  IRSCOPE_ORIGINAL(Overload<Region &, decltype(patterns), GreedyRewriteConfig, bool *>::of(
      &applyPatternsGreedily));
  return driveGreedily(region.getParentOp(), config,
                       [&] { return original(region, patterns, config, changed); });
}

IRSCOPE_HOOK LogicalResult mlir::applyOpPatternsGreedily(ArrayRef<Operation *> ops,
                                                         const FrozenRewritePatternSet &patterns,
                                                         GreedyRewriteConfig config, bool *changed,
                                                         bool *allErased) {
  IRSCOPE_ORIGINAL(&applyOpPatternsGreedily);
  Operation *scope =
      ops.empty() ? nullptr : ops.front()->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  return driveGreedily(scope, config,
                       [&] { return original(ops, patterns, config, changed, allErased); });
}

IRSCOPE_HOOK LogicalResult mlir::simplifyRegions(RewriterBase &rewriter,
                                                 MutableArrayRef<Region> regions,
                                                 bool mergeBlocks) {
  IRSCOPE_ORIGINAL(&simplifyRegions);
  const auto perform = [&] { return original(rewriter, regions, mergeBlocks); };
  if (Hooks::observer)
    Hooks::observer->endIteration();
  if (!Hooks::target || regions.empty())
    return perform();
  return Hooks::target->simplifyRegions(regions.front().getParentOp(), perform);
}

IRSCOPE_HOOK DiagnosedSilenceableFailure
transform::TransformState::applyTransform(TransformOpInterface transform) {
  IRSCOPE_ORIGINAL(&TransformState::applyTransform);
  notify([&](Rewrites &target) { target.beginTransform(*this, transform); });
  DiagnosedSilenceableFailure result = original(this, transform);
  notify([&](Rewrites &target) { target.endTransform(*this, transform, result); });
  return result;
}

// Dialect conversion.

IRSCOPE_HOOK LogicalResult mlir::applyPartialConversion(Operation *op,
                                                        const ConversionTarget &target,
                                                        const FrozenRewritePatternSet &patterns,
                                                        ConversionConfig config) {
  IRSCOPE_ORIGINAL(
      Overload<Operation *, decltype(target), decltype(patterns), ConversionConfig>::of(
          &applyPartialConversion));
  return convert(op, target, false, [&] { return original(op, target, patterns, config); });
}

IRSCOPE_HOOK LogicalResult mlir::applyPartialConversion(ArrayRef<Operation *> ops,
                                                        const ConversionTarget &target,
                                                        const FrozenRewritePatternSet &patterns,
                                                        ConversionConfig config) {
  IRSCOPE_ORIGINAL(
      Overload<ArrayRef<Operation *>, decltype(target), decltype(patterns), ConversionConfig>::of(
          &applyPartialConversion));
  return convert(ops, target, false, [&] { return original(ops, target, patterns, config); });
}

IRSCOPE_HOOK LogicalResult mlir::applyFullConversion(Operation *op, const ConversionTarget &target,
                                                     const FrozenRewritePatternSet &patterns,
                                                     ConversionConfig config) {
  IRSCOPE_ORIGINAL(
      Overload<Operation *, decltype(target), decltype(patterns), ConversionConfig>::of(
          &applyFullConversion));
  return convert(op, target, true, [&] { return original(op, target, patterns, config); });
}

IRSCOPE_HOOK LogicalResult mlir::applyFullConversion(ArrayRef<Operation *> ops,
                                                     const ConversionTarget &target,
                                                     const FrozenRewritePatternSet &patterns,
                                                     ConversionConfig config) {
  IRSCOPE_ORIGINAL(
      Overload<ArrayRef<Operation *>, decltype(target), decltype(patterns), ConversionConfig>::of(
          &applyFullConversion));
  return convert(ops, target, true, [&] { return original(ops, target, patterns, config); });
}

IRSCOPE_HOOK void ConversionPatternRewriter::replaceOp(Operation *op, ValueRange newValues) {
  IRSCOPE_ORIGINAL(Overload<Operation *, ValueRange>::of(&ConversionPatternRewriter::replaceOp));
  notifySuperseded(op);
  original(this, op, newValues);
}

IRSCOPE_HOOK void ConversionPatternRewriter::replaceOp(Operation *op, Operation *newOp) {
  IRSCOPE_ORIGINAL(Overload<Operation *, Operation *>::of(&ConversionPatternRewriter::replaceOp));
  notifySuperseded(op);
  original(this, op, newOp);
}

IRSCOPE_HOOK void
ConversionPatternRewriter::replaceOpWithMultiple(Operation *op,
                                                 SmallVector<SmallVector<Value>> &&newValues) {
  using Function = void (ConversionPatternRewriter::*)(Operation *, decltype(newValues));
  IRSCOPE_ORIGINAL(static_cast<Function>(&ConversionPatternRewriter::replaceOpWithMultiple));
  notifySuperseded(op);
  original(this, op, std::move(newValues));
}

IRSCOPE_HOOK void ConversionPatternRewriter::eraseOp(Operation *op) {
  IRSCOPE_ORIGINAL(&ConversionPatternRewriter::eraseOp);
  notifySuperseded(op);
  original(this, op);
}

// Utilities that rewrite one loop by hand.

IRSCOPE_HOOK LogicalResult affine::loopUnrollFull(AffineForOp forOp) {
  IRSCOPE_ORIGINAL(Overload<AffineForOp>::of(&loopUnrollFull));
  return transformLoop(forOp, [&] { return original(forOp); });
}

IRSCOPE_HOOK LogicalResult affine::loopUnrollByFactor(
    AffineForOp forOp, uint64_t unrollFactor,
    function_ref<void(unsigned, Operation *, OpBuilder)> annotateFn, bool cleanUpUnroll) {
  IRSCOPE_ORIGINAL(&loopUnrollByFactor);
  return transformLoop(forOp,
                       [&] { return original(forOp, unrollFactor, annotateFn, cleanUpUnroll); });
}

IRSCOPE_HOOK LogicalResult affine::loopUnrollJamByFactor(AffineForOp forOp,
                                                         uint64_t unrollJamFactor) {
  IRSCOPE_ORIGINAL(&loopUnrollJamByFactor);
  return transformLoop(forOp, [&] { return original(forOp, unrollJamFactor); });
}

IRSCOPE_HOOK LogicalResult affine::normalizeAffineFor(AffineForOp op, bool promoteSingleIter) {
  IRSCOPE_ORIGINAL(&normalizeAffineFor);
  return transformLoop(op, [&] { return original(op, promoteSingleIter); });
}

IRSCOPE_HOOK void affine::normalizeAffineParallel(AffineParallelOp op) {
  IRSCOPE_ORIGINAL(&normalizeAffineParallel);
  static_cast<void>(transformLoop(op, [&] {
    original(op);
    return success();
  }));
}

IRSCOPE_HOOK LogicalResult affine::coalescePerfectlyNestedAffineLoops(AffineForOp op) {
  IRSCOPE_ORIGINAL(&coalescePerfectlyNestedAffineLoops);
  return transformLoop(op, [&] { return original(op); });
}

// Transformations that give no reason when they leave something undone.

IRSCOPE_HOOK FailureOr<linalg::VectorizationResult> linalg::vectorize(
    RewriterBase &rewriter, Operation *op, ArrayRef<int64_t> inputVectorSizes,
    ArrayRef<bool> inputScalableVecDims, bool vectorizeNDExtract,
    bool flatten1DDepthwiseConv IRSCOPE_AND_SINCE_22(bool assumeDynamicDimsMatchVecSizes,
                                                     bool createNamedContraction)) {
  IRSCOPE_ORIGINAL(&vectorize);
  FailureOr<VectorizationResult> result;
  const auto perform = [&] {
    result = original(rewriter, op, inputVectorSizes, inputScalableVecDims, vectorizeNDExtract,
                      flatten1DDepthwiseConv IRSCOPE_AND_SINCE_22(assumeDynamicDimsMatchVecSizes,
                                                                  createNamedContraction));
    return succeeded(result);
  };
  if (Rewrites *target = Hooks::target)
    target->vectorize(
        op, {inputVectorSizes, inputScalableVecDims, vectorizeNDExtract, flatten1DDepthwiseConv},
        perform);
  else
    perform();
  return result;
}

IRSCOPE_HOOK void affine::fuseLoops(AffineForOp srcForOp, AffineForOp dstForOp,
                                    const ComputationSliceState &srcSlice,
                                    bool isInnermostSiblingInsertionFusion) {
  IRSCOPE_ORIGINAL(&fuseLoops);
  notify([&](Rewrites &target) {
    if (auto *inquiry = target.inquiry())
      inquiry->beforeFusion(srcForOp, dstForOp, srcSlice);
  });
  original(srcForOp, dstForOp, srcSlice, isInnermostSiblingInsertionFusion);
}
