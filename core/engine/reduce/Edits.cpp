#include "reduce/Edits.h"

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/RegionUtils.h>

namespace irscope::reduce {
namespace {

using namespace mlir;
using Sites = std::vector<Site>;

constexpr int64_t kLargeConstant = 16;

SmallVector<CallOpInterface> callsOf(Operation *function) {
  SmallVector<CallOpInterface> calls;
  if (const auto uses = SymbolTable::getSymbolUses(function, function->getParentOp()))
    for (const SymbolTable::SymbolUse &use : *uses)
      if (const auto call = dyn_cast<CallOpInterface>(use.getUser()))
        calls.push_back(call);
  return calls;
}

bool fill(Value value, Operation *before, ValueRange near, const Filler &filler) {
  if (value.use_empty())
    return true;
  const Value other = filler.make(value.getType(), before, near);
  if (other)
    value.replaceAllUsesWith(other);
  return other != nullptr;
}

void addResults(Operation *op, Sites &sites) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    for (const unsigned index : llvm::seq(function.getNumResults()))
      sites.push_back({op, nullptr, index});
}

bool dropResult(const Site &site, const Filler &filler) {
  auto function = cast<FunctionOpInterface>(site.op);
  for (Operation *call : callsOf(function)) {
    if (site.number >= call->getNumResults() ||
        !fill(call->getResult(site.number), call, call->getOperands(), filler))
      return false;
    SmallVector<Value> kept(call->getResults());
    kept.erase(kept.begin() + site.number);
    Operation *shorter = OpBuilder(call).create(
        OperationState(call->getLoc(), call->getName(), call->getOperands(),
                       ValueRange(kept).getTypes(), call->getAttrDictionary().getValue()));
    for (auto [former, result] : llvm::zip(kept, shorter->getResults()))
      former.replaceAllUsesWith(result);
    call->erase();
  }
  for (Block &block : function.getFunctionBody())
    if (!block.empty() && block.back().getNumSuccessors() == 0 &&
        site.number < block.back().getNumOperands())
      block.back().eraseOperand(site.number);
  return succeeded(function.eraseResult(site.number));
}

void addUnusedArguments(Operation *op, Sites &sites) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    for (const unsigned index : llvm::seq(function.getNumArguments()))
      if (function.isExternal() || function.getArgument(index).use_empty())
        sites.push_back({op, nullptr, index});
}

bool dropArgument(const Site &site, const Filler & /*filler*/) {
  for (CallOpInterface call : callsOf(site.op))
    call.getArgOperandsMutable().erase(site.number);
  return succeeded(cast<FunctionOpInterface>(site.op).eraseArgument(site.number));
}

void addBranchTargets(Operation *op, Sites &sites) {
  if (isa<BranchOpInterface>(op) && op->getNumSuccessors() > 1)
    for (const unsigned index : llvm::seq(op->getNumSuccessors()))
      sites.push_back({op, nullptr, index});
}

bool alwaysBranch(const Site &site, const Filler & /*filler*/) {
  site.op->getContext()->loadDialect<cf::ControlFlowDialect>();
  IRRewriter rewriter(site.op);
  Region &region = *site.op->getParentRegion();
  rewriter.replaceOpWithNewOp<cf::BranchOp>(
      site.op, site.op->getSuccessor(site.number),
      cast<BranchOpInterface>(site.op).getSuccessorOperands(site.number).getForwardedOperands());
  std::ignore = eraseUnreachableBlocks(rewriter, region);
  return true;
}

void addLinkedBlocks(Operation *op, Sites &sites) {
  if (isa<BranchOpInterface>(op) && op->getNumSuccessors() == 1 &&
      op->getSuccessor(0) != op->getBlock() && op->getSuccessor(0)->getSinglePredecessor())
    sites.push_back({op});
}

bool mergeBlocks(const Site &site, const Filler & /*filler*/) {
  Block *block = site.op->getBlock();
  Block *successor = site.op->getSuccessor(0);
  const SmallVector<Value> passed(
      cast<BranchOpInterface>(site.op).getSuccessorOperands(0).getForwardedOperands());
  if (successor == block || passed.size() != successor->getNumArguments())
    return false;
  site.op->erase();
  IRRewriter(block->getParentOp()->getContext()).mergeBlocks(successor, block, passed);
  return true;
}

void addBlockArguments(Operation *op, Sites &sites) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.isEntryBlock())
        for (const unsigned index : llvm::seq(block.getNumArguments()))
          sites.push_back({op, &block, index});
}

bool dropBlockArgument(const Site &site, const Filler &filler) {
  if (!fill(site.block->getArgument(site.number), &site.block->front(), {}, filler))
    return false;
  for (BlockOperand &edge : site.block->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return false;
    branch.getSuccessorOperands(edge.getOperandNumber()).erase(site.number);
  }
  site.block->eraseArgument(site.number);
  return true;
}

/// Puts a copy of `body` in the place of `op`. The values that the body ends with become the
/// results where their types allow it.
bool replaceWithBody(Operation *op, Block &body, IRMapping &values, const Filler &filler) {
  OpBuilder builder(op);
  SmallVector<Value> yielded;
  for (Operation &inner : body)
    if (isRemovable(&inner))
      builder.clone(inner, values);
    else
      for (const Value operand : inner.getOperands())
        yielded.push_back(values.lookupOrDefault(operand));
  for (Value result : llvm::reverse(op->getResults()))
    if (!yielded.empty() && yielded.back().getType() == result.getType())
      result.replaceAllUsesWith(yielded.pop_back_val());
  return removeOps(op, filler);
}

void addRegions(Operation *op, Sites &sites) {
  if (op->getParentOp() && !isa<FunctionOpInterface>(op))
    for (Region &region : op->getRegions())
      if (region.hasOneBlock())
        sites.push_back({op, &region.front()});
}

bool unwrap(const Site &site, const Filler &filler) {
  IRMapping values;
  // What a loop carries comes last, among its operands as among its arguments.
  SmallVector<Value> operands(site.op->getOperands());
  for (const Value argument : llvm::reverse(site.block->getArguments())) {
    Value first = !operands.empty() && operands.back().getType() == argument.getType() &&
                          cast<BlockArgument>(argument).getArgNumber() > 0
                      ? operands.pop_back_val()
                      : nullptr;
    if (!first && !argument.use_empty())
      first = filler.make(argument.getType(), site.op, site.op->getOperands());
    if (!first && !argument.use_empty())
      return false;
    values.map(argument, first);
  }
  return replaceWithBody(site.op, *site.block, values, filler);
}

void addCalls(Operation *op, Sites &sites) {
  if (isa<CallOpInterface>(op))
    sites.push_back({op});
}

bool inlineCall(const Site &site, const Filler &filler) {
  auto call = cast<CallOpInterface>(site.op);
  auto callee = dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
  if (!callee || !callee.getFunctionBody().hasOneBlock() || callee->isAncestor(call))
    return false;
  IRMapping values;
  values.map(callee.getArguments(), call.getArgOperands());
  if (!replaceWithBody(call, callee.front(), values, filler))
    return false;
  if (SymbolTable::symbolKnownUseEmpty(callee, callee->getParentOp()))
    callee->erase();
  return true;
}

void addRegionOps(Operation *op, Sites &sites) {
  if (op->getNumRegions() > 0 && op->getNumResults() > 0)
    sites.push_back({op});
}

/// An op's own patterns know how to drop the results and loop-carried values that nothing uses.
bool simplify(const Site &site, const Filler & /*filler*/) {
  const std::optional<RegisteredOperationName> name = site.op->getRegisteredInfo();
  RewritePatternSet patterns(site.op->getContext());
  if (name)
    name->getCanonicalizationPatterns(patterns, site.op->getContext());
  return succeeded(applyOpPatternsGreedily(
      site.op, std::move(patterns),
      GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingOps)));
}

void addAttributes(Operation *op, Sites &sites) {
  const size_t count = op->getDiscardableAttrDictionary().size();
  for (const unsigned index : llvm::seq<unsigned>(count))
    sites.push_back({op, nullptr, index});
}

bool dropAttribute(const Site &site, const Filler & /*filler*/) {
  site.op->removeDiscardableAttr(
      site.op->getDiscardableAttrDictionary().getValue()[site.number].getName());
  return true;
}

bool isWeight(NamedAttribute attribute) {
  const auto elements = dyn_cast<ElementsAttr>(attribute.getValue());
  return elements && elements.getElementType().isIntOrIndexOrFloat() &&
         (!isa<DenseElementsAttr>(elements) ||
          (!elements.isSplat() && elements.getNumElements() > kLargeConstant));
}

void addWeights(Operation *op, Sites &sites) {
  if (llvm::any_of(op->getAttrDictionary(), isWeight))
    sites.push_back({op});
}

bool makeSplats(const Site &site, const Filler & /*filler*/) {
  Builder builder(site.op);
  for (const NamedAttribute attribute : site.op->getAttrDictionary())
    if (isWeight(attribute))
      site.op->setAttr(attribute.getName(),
                       builder.getOneAttr(cast<ElementsAttr>(attribute.getValue()).getType()));
  return true;
}

constexpr std::array<Edit, 10> kEdits = {{
    {"Making weights splats", addWeights, makeSplats, true},
    {"Dropping results", addResults, dropResult, true},
    {"Dropping arguments", addUnusedArguments, dropArgument, true},
    {"Merging blocks", addLinkedBlocks, mergeBlocks, true},
    {"Straightening branches", addBranchTargets, alwaysBranch},
    {"Dropping block arguments", addBlockArguments, dropBlockArgument, true},
    {"Inlining calls", addCalls, inlineCall},
    {"Unwrapping regions", addRegions, unwrap},
    {"Simplifying loops and branches", addRegionOps, simplify},
    {"Dropping attributes", addAttributes, dropAttribute, true},
}};

} // namespace

ArrayRef<Edit> edits() { return kEdits; }

} // namespace irscope::reduce
