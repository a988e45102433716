#include "record/Hooks.h"

#include "record/Rewrites.h"

#include <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/RegionUtils.h>

#include <dlfcn.h>

using namespace mlir;
using irscope::record::Hooks;
using irscope::record::Rewrites;

thread_local Rewrites *Hooks::target = nullptr;

namespace {

thread_local unsigned opsLinked = 0;

// Finds libMLIR's definition of the function that calls this one.
[[gnu::noinline]] void *hiddenDefinition() {
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  void *definition = caller.dli_sname ? dlsym(RTLD_NEXT, caller.dli_sname) : nullptr;
  if (!definition)
    llvm::reportFatalUsageError("irscope's recorder needs MLIR as a shared library");
  return definition;
}

template <class Call> void tell(Call call) {
  if (Rewrites *target = Hooks::target)
    call(*target);
}

void tellLinked(auto *item) {
  tell([&](Rewrites &target) { target.mirror().linked(item); });
}
void tellUnlinked(auto *item) {
  tell([&](Rewrites &target) { target.mirror().unlinked(item); });
}
void tellDestroyed(auto *item) {
  tell([&](Rewrites &target) { target.mirror().destroyed(item); });
}

void move(Operation *op, Block *destination, llvm::function_ref<void()> perform) {
  if (Rewrites *target = Hooks::target)
    target->move(op, destination, perform);
  else
    perform();
}

} // namespace

// Declares `original`. The object of a member function is its first parameter.
#define IRSCOPE_ORIGINAL(Result, ...)                                                              \
  static const auto original = reinterpret_cast<Result (*)(__VA_ARGS__)>(hiddenDefinition())

// Only a function that is not inlined can find its own name.
#define IRSCOPE_HOOK [[gnu::noinline]]

bool Hooks::work(MLIRContext *context) {
  const Mute mute;
  const unsigned before = opsLinked;
  const Location nowhere = UnknownLoc::get(context);
  OwningOpRef<ModuleOp> probe = ModuleOp::create(nowhere);
  OpBuilder builder = OpBuilder::atBlockEnd(probe->getBody());
  ModuleOp::create(builder, nowhere);
  return opsLinked != before;
}

// The lists of ops and blocks.

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::addNodeToList(Operation *op) {
  IRSCOPE_ORIGINAL(void, void *, Operation *);
  tell([](Rewrites &target) { target.insert(); });
  original(this, op);
  ++opsLinked;
  tellLinked(op);
}

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::removeNodeFromList(Operation *op) {
  IRSCOPE_ORIGINAL(void, void *, Operation *);
  tellUnlinked(op);
  original(this, op);
}

IRSCOPE_HOOK void llvm::ilist_traits<Operation>::deleteNode(Operation *op) {
  IRSCOPE_ORIGINAL(void, Operation *);
  tellDestroyed(op);
  original(op);
}

IRSCOPE_HOOK void
llvm::ilist_traits<Operation>::transferNodesFromList(ilist_traits<Operation> &otherList,
                                                     op_iterator first, op_iterator last) {
  IRSCOPE_ORIGINAL(void, void *, void *, op_iterator, op_iterator);
  for (op_iterator at = first; Hooks::target && at != last; ++at)
    tellLinked(&*at);
  original(this, &otherList, first, last);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::addNodeToList(Block *block) {
  IRSCOPE_ORIGINAL(void, void *, Block *);
  original(this, block);
  tellLinked(block);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::removeNodeFromList(Block *block) {
  IRSCOPE_ORIGINAL(void, void *, Block *);
  tellUnlinked(block);
  original(this, block);
}

IRSCOPE_HOOK void llvm::ilist_traits<Block>::transferNodesFromList(ilist_traits<Block> &otherList,
                                                                   block_iterator first,
                                                                   block_iterator last) {
  IRSCOPE_ORIGINAL(void, void *, void *, block_iterator, block_iterator);
  for (block_iterator at = first; Hooks::target && at != last; ++at)
    tellLinked(&*at);
  original(this, &otherList, first, last);
}

// Functions into which libMLIR has inlined those above.

IRSCOPE_HOOK void Operation::erase() {
  IRSCOPE_ORIGINAL(void, Operation *);
  tellDestroyed(this);
  original(this);
}

IRSCOPE_HOOK void Operation::destroy() {
  IRSCOPE_ORIGINAL(void, Operation *);
  tellDestroyed(this);
  original(this);
}

IRSCOPE_HOOK void Operation::remove() {
  IRSCOPE_ORIGINAL(void, Operation *);
  tellUnlinked(this);
  original(this);
}

IRSCOPE_HOOK void Operation::moveBefore(Operation *existingOp) {
  IRSCOPE_ORIGINAL(void, Operation *, Operation *);
  move(this, existingOp->getBlock(), [&] { original(this, existingOp); });
}

IRSCOPE_HOOK void Operation::moveAfter(Operation *existingOp) {
  IRSCOPE_ORIGINAL(void, Operation *, Operation *);
  move(this, existingOp->getBlock(), [&] { original(this, existingOp); });
}

IRSCOPE_HOOK void Operation::moveBefore(Block *block, Block::iterator iterator) {
  IRSCOPE_ORIGINAL(void, Operation *, Block *, Block::iterator);
  move(this, block, [&] { original(this, block, iterator); });
}

IRSCOPE_HOOK void Block::erase() {
  IRSCOPE_ORIGINAL(void, Block *);
  tellDestroyed(this);
  original(this);
}

// Block's destructor. As a C++ definition it would destroy the members a second time.
void destroyBlock(Block *block) asm("_ZN4mlir5BlockD1Ev");
IRSCOPE_HOOK void destroyBlock(Block *block) {
  IRSCOPE_ORIGINAL(void, Block *);
  tellDestroyed(block);
  original(block);
}

IRSCOPE_HOOK Operation *Operation::clone(IRMapping &mapper, CloneOptions options) {
  IRSCOPE_ORIGINAL(Operation *, Operation *, IRMapping &, CloneOptions);
  Operation *clone = original(this, mapper, options);
  tell([&](Rewrites &target) { target.mirror().cloned(this, clone); });
  return clone;
}

// Rewriters.

IRSCOPE_HOOK void RewriterBase::finalizeOpModification(Operation *op) {
  IRSCOPE_ORIGINAL(void, RewriterBase *, Operation *);
  original(this, op);
  tell([&](Rewrites &target) { target.mirror().modified(op); });
}

IRSCOPE_HOOK void RewriterBase::replaceOp(Operation *op, ValueRange newValues) {
  IRSCOPE_ORIGINAL(void, RewriterBase *, Operation *, ValueRange);
  tell([&](Rewrites &target) { target.replace(op, newValues); });
  original(this, op, newValues);
}

IRSCOPE_HOOK void RewriterBase::replaceOp(Operation *op, Operation *newOp) {
  IRSCOPE_ORIGINAL(void, RewriterBase *, Operation *, Operation *);
  tell([&](Rewrites &target) { target.replace(op, newOp->getResults()); });
  original(this, op, newOp);
}

IRSCOPE_HOOK void RewriterBase::eraseOp(Operation *op) {
  IRSCOPE_ORIGINAL(void, RewriterBase *, Operation *);
  if (Rewrites *target = Hooks::target)
    target->erase(op, [&] { original(this, op); });
  else
    original(this, op);
}

// Drivers.

IRSCOPE_HOOK LogicalResult Operation::fold(SmallVectorImpl<OpFoldResult> &results) {
  IRSCOPE_ORIGINAL(LogicalResult, Operation *, SmallVectorImpl<OpFoldResult> &);
  const auto perform = [&] { return original(this, results); };
  return Hooks::target ? Hooks::target->fold(this, results, perform) : perform();
}

IRSCOPE_HOOK LogicalResult PatternApplicator::matchAndRewrite(
    Operation *op, PatternRewriter &rewriter, function_ref<bool(const Pattern &)> canApply,
    function_ref<void(const Pattern &)> onFailure,
    function_ref<LogicalResult(const Pattern &)> onSuccess) {
  IRSCOPE_ORIGINAL(LogicalResult, PatternApplicator *, Operation *, PatternRewriter &,
                   decltype(canApply), decltype(onFailure), decltype(onSuccess));
  if (!Hooks::target)
    return original(this, op, rewriter, canApply, onFailure, onSuccess);
  return Hooks::target->applyPatterns(op, [&](function_ref<void(const Pattern &)> trying) {
    const auto watched = [&](const Pattern &pattern) {
      const bool applies = !canApply || canApply(pattern);
      if (applies)
        trying(pattern);
      return applies;
    };
    return original(this, op, rewriter, watched, onFailure, onSuccess);
  });
}

IRSCOPE_HOOK LogicalResult mlir::applyPatternsGreedily(Region &region,
                                                       const FrozenRewritePatternSet &patterns,
                                                       GreedyRewriteConfig config, bool *changed) {
  IRSCOPE_ORIGINAL(LogicalResult, Region &, const FrozenRewritePatternSet &, GreedyRewriteConfig,
                   bool *);
  const auto perform = [&] { return original(region, patterns, config, changed); };
  return Hooks::target ? Hooks::target->driveGreedily(perform) : perform();
}

IRSCOPE_HOOK LogicalResult mlir::applyOpPatternsGreedily(ArrayRef<Operation *> ops,
                                                         const FrozenRewritePatternSet &patterns,
                                                         GreedyRewriteConfig config, bool *changed,
                                                         bool *allErased) {
  IRSCOPE_ORIGINAL(LogicalResult, ArrayRef<Operation *>, const FrozenRewritePatternSet &,
                   GreedyRewriteConfig, bool *, bool *);
  const auto perform = [&] { return original(ops, patterns, config, changed, allErased); };
  return Hooks::target ? Hooks::target->driveGreedily(perform) : perform();
}

IRSCOPE_HOOK LogicalResult mlir::simplifyRegions(RewriterBase &rewriter,
                                                 MutableArrayRef<Region> regions,
                                                 bool mergeBlocks) {
  IRSCOPE_ORIGINAL(LogicalResult, RewriterBase &, MutableArrayRef<Region>, bool);
  const auto perform = [&] { return original(rewriter, regions, mergeBlocks); };
  if (!Hooks::target || regions.empty())
    return perform();
  return Hooks::target->simplifyRegions(regions.front().getParentOp(), perform);
}

IRSCOPE_HOOK DiagnosedSilenceableFailure
transform::TransformState::applyTransform(TransformOpInterface transform) {
  IRSCOPE_ORIGINAL(DiagnosedSilenceableFailure, TransformState *, TransformOpInterface);
  tell([&](Rewrites &target) { target.beginTransform(transform); });
  DiagnosedSilenceableFailure result = original(this, transform);
  tell([&](Rewrites &target) { target.endTransform(transform); });
  return result;
}
