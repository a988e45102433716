#include "reduce/Removal.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::reduce {
namespace {

using namespace mlir;

Value nearest(Type type, Operation *before) {
  for (Operation *op = before; op->getBlock(); op = op->getParentOp()) {
    for (Operation *earlier = op->getPrevNode(); earlier; earlier = earlier->getPrevNode())
      for (const Value result : earlier->getResults())
        if (result.getType() == type)
          return result;
    for (const Value argument : llvm::reverse(op->getBlock()->getArguments()))
      if (argument.getType() == type)
        return argument;
    if (op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  return nullptr;
}

/// Only for a function that nothing calls. It costs no op.
Value newArgument(Type type, Operation *before) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(
      before->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
  // Other kinds of function take only their own types.
  if (!function || !isa<FunctionType>(function.getFunctionType()) ||
      !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return nullptr;
  const unsigned index = function.getNumArguments();
  if (failed(function.insertArgument(index, type, {}, before->getLoc())))
    return nullptr;
  return function.getArgument(index);
}

/// One, since zero hides most wrong results and ends no loop.
Value newConstant(Type type, Operation *before) {
  OpBuilder builder(before);
  const Type element = getElementTypeOrSelf(type);
  if (const auto shaped = dyn_cast<ShapedType>(type); shaped && !shaped.hasStaticShape())
    return nullptr;
  if (const auto buffer = dyn_cast<MemRefType>(type)) {
    builder.getContext()->loadDialect<memref::MemRefDialect, linalg::LinalgDialect>();
    const Location place = before->getLoc();
    const MemRefType plain = MemRefType::Builder(buffer).setLayout({});
    const Value made = memref::AllocOp::create(builder, place, plain);
    // To read what was never written would make the program undefined.
    if (const Value one = newConstant(element, before))
      linalg::FillOp::create(builder, place, ValueRange(one), ValueRange(made));
    return plain == buffer ? made : memref::CastOp::create(builder, place, buffer, made);
  }
  if (!element.isSignlessIntOrIndexOrFloat())
    return nullptr;
  builder.getContext()->loadDialect<arith::ArithDialect>();
  const TypedAttr one = builder.getOneAttr(type);
  return one ? arith::ConstantOp::create(builder, before->getLoc(), one) : Value();
}

Operation *topLevelOf(Operation *op) {
  while (op->getParentOp() && op->getParentOp()->getParentOp())
    op = op->getParentOp();
  return op;
}

bool isScope(Operation *op) { return op->hasTrait<OpTrait::IsIsolatedFromAbove>(); }

/// The ops that pass a value to `op` or to what it encloses, or that take one from it.
void forNeighbours(Operation *op, function_ref<void(Operation *)> visit) {
  for (Operation *user : op->getUsers())
    visit(user);
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands()) {
      if (Operation *producer = operand.getDefiningOp()) {
        visit(producer);
        continue;
      }
      Block *block = operand.getParentBlock();
      for (Block *predecessor : block->getPredecessors())
        visit(predecessor->getTerminator());
      // A function's argument joins its users only if they can write to it.
      if (!block->isEntryBlock() || isa<BaseMemRefType>(operand.getType()))
        llvm::for_each(operand.getUsers(), visit);
    }
  });
  for (Block *successor : op->getSuccessors())
    for (const Value argument : successor->getArguments())
      llvm::for_each(argument.getUsers(), visit);
}

} // namespace

Value Filler::make(Type type, Operation *before, ValueRange near) const {
  if (choice == Choice::Nearest)
    return nearest(type, before);
  if (choice == Choice::Bypass)
    for (const Value value : near)
      if (value.getType() == type)
        return value;
  if (mustRun)
    return newConstant(type, before);
  for (const auto make : {newArgument, newConstant})
    if (const Value value = make(type, before))
      return value;
  OpBuilder builder(before);
  return UnrealizedConversionCastOp::create(builder, before->getLoc(), type, ValueRange())
      .getResult(0);
}

bool removeOps(ArrayRef<Operation *> ops, const Filler &filler) {
  // From the last, so that only what the remaining ops use gets a filler.
  for (Operation *op : llvm::reverse(ops)) {
    for (Value result : op->getResults()) {
      if (result.use_empty())
        continue;
      const Value other = filler.make(result.getType(), op, op->getOperands());
      if (!other || other.getDefiningOp() == op)
        return false;
      result.replaceAllUsesWith(other);
    }
    op->erase();
  }
  return true;
}

SmallVector<Operation *> unneededSymbols(ModuleOp module, ArrayRef<Operation *> needed) {
  const SymbolTable symbols(module);
  llvm::SetVector<Operation *> kept;
  for (Operation *op : needed)
    kept.insert(topLevelOf(op));
  for (size_t index = 0; index < kept.size(); ++index)
    kept[index]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
        if (Operation *named = symbols.lookup(reference.getRootReference()))
          kept.insert(named);
      });
    });
  SmallVector<Operation *> others;
  for (Operation &op : module.getOps())
    if (isa<SymbolOpInterface>(op) && !kept.contains(&op))
      others.push_back(&op);
  return others;
}

SmallVector<Operation *> opsBeyond(ArrayRef<Operation *> suspects, size_t radius) {
  llvm::SetVector<Operation *> scopes;
  DenseSet<Operation *> kept;
  SmallVector<Operation *> reached;
  // An op that stands in a loop keeps the whole loop.
  const auto reach = [&](Operation *op) {
    while (!isScope(op->getParentOp()))
      op = op->getParentOp();
    if (kept.insert(op).second)
      reached.push_back(op);
    return op->getParentOp();
  };
  for (Operation *op : suspects)
    if (!isScope(op))
      scopes.insert(reach(op));
  for (size_t distance = 0; distance < radius && !reached.empty(); ++distance)
    for (Operation *op : std::exchange(reached, {}))
      // Constants and returns join ops that have nothing to do with each other.
      if (distance == 0 ||
          !(op->hasTrait<OpTrait::ConstantLike>() || op->hasTrait<OpTrait::ReturnLike>()))
        forNeighbours(op, reach);
  SmallVector<Operation *> others;
  for (Operation *scope : scopes)
    for (Region &region : scope->getRegions())
      for (Operation &op : region.getOps())
        if (!kept.contains(&op) && isRemovable(&op) && !isScope(&op))
          others.push_back(&op);
  return others;
}

bool isRemovable(Operation *op) {
  return op->getNextNode() || !op->mightHaveTrait<OpTrait::IsTerminator>() ||
         op->getParentOp()->hasTrait<OpTrait::NoTerminator>();
}

} // namespace irscope::reduce
