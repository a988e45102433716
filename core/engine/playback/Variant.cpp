#include "playback/Variant.h"

#include "check/Evaluate.h"
#include "explain/playback/Refusals.h"
#include "support/Text.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/IR/Dominance.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::interpreter {
namespace {

using mlir::Operation;
namespace effects = mlir::MemoryEffects;

bool isNew(mlir::Value buffer) {
  return buffer.getDefiningOp() &&
         mlir::hasEffect<effects::Allocate>(buffer.getDefiningOp(), buffer);
}

bool frees(Operation *op) {
  return isa<mlir::memref::DeallocOp>(op) ||
         op->getName().getStringRef() == "bufferization.dealloc";
}

} // namespace

Variant::Variant(const Program &program, const WhatIf &whatIf) : program_(program) {
  if (whatIf.kind == WhatIf::Kind::Nothing)
    return;
  Operation *found = nullptr;
  program.module()->walk<mlir::WalkOrder::PreOrder>([&](Operation *op) {
    if (!found && program.idOf(op) == whatIf.op)
      found = op;
  });
  if (!found)
    throw BadRequest(concat("op ", raw(whatIf.op), " is not there at step ", program.step()));
  if (whatIf.kind == WhatIf::Kind::WithoutCopy)
    leaveOut(found);
  else
    hoist(found);
}

void Variant::leaveOut(Operation *copy) {
  llvm::SmallVector<mlir::Value> buffers(copy->getOperands());
  llvm::append_range(buffers, copy->getResults());
  if (buffers.size() != 2 ||
      !llvm::all_of(mlir::ValueRange(buffers).getTypes(), llvm::IsaPred<mlir::BaseMemRefType>))
    throw BadRequest(describe(copy) + " does not copy one buffer to another");
  const mlir::Value source = buffers[0];
  mlir::Value target = buffers[1];
  copy_ = program_.idOf(copy);
  target_ = program_.idOf(target);
  // A copy into a buffer that exists anyway has nothing to take its place.
  if (!isNew(target)) {
    copy->erase();
    return;
  }
  // This cast passes a view on as it is, whatever the types say.
  copy->getContext()->loadDialect<mlir::memref::MemRefDialect>();
  mlir::OpBuilder builder(copy);
  alias_ =
      mlir::memref::MemorySpaceCastOp::create(builder, copy->getLoc(), target.getType(), source);
  const mlir::DominanceInfo order;
  const bool isClone = target.getDefiningOp() == copy;
  for (Operation *user : llvm::to_vector(target.getUsers()))
    if (isa<mlir::memref::DeallocOp>(user) && isClone)
      user->erase();
  target.replaceUsesWithIf(alias_->getResult(0), [&](mlir::OpOperand &use) {
    return isClone || (!frees(use.getOwner()) && order.properlyDominates(copy, use.getOwner()));
  });
  copy->erase();
  if (isClone || !llvm::all_of(target.getUsers(), llvm::IsaPred<mlir::memref::DeallocOp>))
    return;
  for (Operation *user : llvm::to_vector(target.getUsers()))
    user->erase();
  if (target.getDefiningOp()->use_empty())
    target.getDefiningOp()->erase();
}

void Variant::hoist(Operation *allocation) {
  Operation *loop = allocation->getParentOfType<mlir::LoopLikeOpInterface>();
  if (allocation->getNumResults() == 0 || !isNew(allocation->getResult(0)) || !loop)
    throw BadRequest(describe(allocation) + " is no allocation inside a loop");
  // What computes its size from values outside goes with it.
  llvm::SetVector<Operation *> moved;
  moved.insert(allocation);
  for (size_t next = 0; next < moved.size(); ++next)
    for (mlir::Value operand : moved[next]->getOperands()) {
      if (!loop->isAncestor(operand.getParentRegion()->getParentOp()))
        continue;
      Operation *definer = operand.getDefiningOp();
      if (!definer || definer->getNumRegions() || !mlir::isMemoryEffectFree(definer)) {
        problem_ = explain::cannotStandBefore(describe(loop));
        return;
      }
      moved.insert(definer);
    }
  std::vector<Operation *> inOrder;
  loop->walk([&](Operation *op) {
    if (moved.contains(op))
      inOrder.push_back(op);
  });
  for (Operation *op : inOrder)
    op->moveBefore(loop);
  bool isFreed = false;
  for (Operation *user : llvm::to_vector(allocation->getUsers())) {
    if (!isa<mlir::memref::DeallocOp>(user))
      continue;
    if (std::exchange(isFreed, true))
      user->erase();
    else
      user->moveAfter(loop);
  }
}

} // namespace irscope::interpreter
