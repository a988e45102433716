// Why a vector transfer or another subset op is not hoisted out of its loop.

#include "driver/inquiry/Derivations.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>
#include <mlir/Interfaces/SubsetOpInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// That the op is not directly in a loop, or that an operand other than its data changes there.
std::optional<Reason> whyNotInvariant(Operation *op, ArrayRef<Value> data) {
  auto loop = op->getParentOfType<LoopLikeOpInterface>();
  if (!loop)
    return Reason{Obstacle::NotInLoop};
  if (op->getParentOp() != loop)
    return Reason{Obstacle::NestedInLoop, loop, op->getParentOp()};
  for (const Value operand : op->getOperands())
    if (!llvm::is_contained(data, operand) && !loop.isDefinedOutsideOfLoop(operand))
      return Reason{Obstacle::DependsOnLoop, loop, nullptr, operand};
  return std::nullopt;
}

bool accessAlike(VectorTransferOpInterface one, VectorTransferOpInterface other) {
  return llvm::equal(one.getIndices(), other.getIndices()) &&
         one.getVectorType() == other.getVectorType() &&
         one.getPermutationMap() == other.getPermutationMap();
}

/// The tensors that `carried` becomes in its loop, as subsets are written into it.
SmallVector<Value> chainFrom(Value carried) {
  SmallVector<Value> chain{carried};
  for (size_t next = 0; next < chain.size(); ++next)
    for (Operation *user : chain[next].getUsers())
      if (auto insertion = dyn_cast<SubsetInsertionOpInterface>(user);
          insertion && insertion.getDestinationOperand().get() == chain[next])
        llvm::append_range(chain, user->getResults());
  return chain;
}

} // namespace

Reasons whyTransferStays(Operation *op, const PassInvocation & /*setting*/) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  if (!transfer)
    return {{.obstacle = Obstacle::NeedsOtherOp,
             .other = op,
             .text = "vector.transfer_read and vector.transfer_write"}};
  const Value buffer = transfer.getBase();
  if (!isa<MemRefType>(buffer.getType()))
    return {{Obstacle::TransferOnTensor, nullptr, nullptr, buffer}};
  if (std::optional<Reason> varies = whyNotInvariant(op, {transfer.getVector()}))
    return {*varies};
  Operation *loop = op->getParentOp();
  if (!isa<scf::ForOp, affine::AffineForOp>(loop))
    return {{.obstacle = Obstacle::NeedsOtherOp, .other = loop, .text = "scf.for and affine.for"}};
  const auto isView = [](Operation *each) {
    return isa_and_present<ViewLikeOpInterface>(each) && !isa<memref::AssumeAlignmentOp>(each);
  };
  if (isView(buffer.getDefiningOp()))
    return {{Obstacle::ThroughView, loop, buffer.getDefiningOp(), buffer}};
  bool isPaired = false;
  for (Operation *user : buffer.getUsers()) {
    auto other = dyn_cast<VectorTransferOpInterface>(user);
    if (isView(user))
      return {{Obstacle::ThroughView, loop, user, buffer}};
    if (user == op || !loop->isAncestor(user) ||
        (other && mlir::vector::isDisjointTransferSet(transfer, other, true)))
      continue;
    if (other && user->getName() != op->getName() && !accessAlike(transfer, other))
      return {{Obstacle::AccessDiffers, loop, user, buffer}};
    if (!other || user->getName() == op->getName() || std::exchange(isPaired, true))
      return {{Obstacle::OtherAccess, loop, user, buffer}};
  }
  if (!isPaired && isa<mlir::vector::TransferWriteOp>(op))
    return {{Obstacle::NoMatchingSubset, loop, nullptr, buffer}};
  return {};
}

Reasons whySubsetStays(Operation *op, const PassInvocation & /*setting*/) {
  auto subset = dyn_cast<SubsetOpInterface>(op);
  if (!subset)
    return {{.obstacle = Obstacle::NeedsOtherOp,
             .other = op,
             .text = "ops that extract or insert a subset"}};
  const Value tensor = subset.getTensorContainer();
  if (!isa<TensorType>(tensor.getType()))
    return {{Obstacle::SubsetOnBuffer, nullptr, nullptr, tensor}};
  auto inserts = dyn_cast<SubsetInsertionOpInterface>(op);
  if (std::optional<Reason> varies =
          whyNotInvariant(op, {tensor, inserts ? inserts.getSourceOperand().get() : Value()}))
    return {*varies};
  auto loop = cast<LoopLikeOpInterface>(op->getParentOp());
  SmallVector<Value> chain;
  for (const Value carried : loop.getRegionIterArgs())
    if (llvm::is_contained(chainFrom(carried), tensor))
      chain = chainFrom(carried);
  if (chain.empty())
    return {{Obstacle::NotCarried, loop, nullptr, tensor}};
  const auto areOneTensor = [](Value, Value) { return true; };
  bool isPaired = false;
  for (const Value link : chain)
    for (Operation *user : link.getUsers()) {
      auto other = dyn_cast<SubsetOpInterface>(user);
      if (user == op || user->hasTrait<OpTrait::IsTerminator>() ||
          (other && subset.operatesOnDisjointSubset(other, areOneTensor)))
        continue;
      if (other && !subset.operatesOnEquivalentSubset(other, areOneTensor))
        return {{Obstacle::AccessDiffers, loop, user, link}};
      if (!other || isa<SubsetInsertionOpInterface>(user) == (inserts != nullptr) ||
          std::exchange(isPaired, true))
        return {{Obstacle::OtherAccess, loop, user, link}};
    }
  return isPaired ? Reasons() : Reasons{{Obstacle::NoMatchingSubset, loop, nullptr, tensor}};
}

} // namespace irscope::record
