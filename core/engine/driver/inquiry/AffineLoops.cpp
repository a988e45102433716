// Why an affine loop is not made parallel, not vectorized, or not tiled.

#include "driver/inquiry/Derivations.h"

#include <mlir/Dialect/Affine/Analysis/AffineAnalysis.h>
#include <mlir/Dialect/Affine/Analysis/LoopAnalysis.h>
#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Affine/LoopUtils.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;
using namespace mlir::affine;

/// `op` if it is a loop, and the loops around it, innermost first.
SmallVector<AffineForOp> loopsOf(Operation *op) {
  SmallVector<AffineForOp> loops;
  for (; op; op = op->getParentOp())
    if (auto loop = dyn_cast<AffineForOp>(op))
      loops.push_back(loop);
  return loops;
}

bool carriesDependence(AffineForOp loop) {
  SmallVector<LoopReduction> reductions;
  return !isLoopParallel(loop, &reductions);
}

/// The dependence analysis cannot read these, and calls any loop around them sequential.
bool holdsVectorTransfers(Operation *loop) {
  bool found = false;
  loop->walk([&](Operation *op) {
    found |= isa<mlir::vector::TransferReadOp, mlir::vector::TransferWriteOp>(op);
  });
  return found;
}

template <class Access> bool isScattered(AffineForOp loop, Access access) {
  int dimension = -1;
  return !isContiguousAccess(loop.getInductionVar(), access, &dimension);
}

/// An op that `isVectorizableLoopBody` refuses, or else none.
std::optional<Reason> unfitOpIn(AffineForOp loop) {
  std::optional<Reason> found;
  loop.getBody()->walk([&](Operation *op) {
    auto load = dyn_cast<AffineLoadOp>(op);
    auto store = dyn_cast<AffineStoreOp>(op);
    if (found)
      return;
    if (op->getNumRegions() > 0 && !isa<AffineForOp>(op))
      found = {Obstacle::BodyOp, op};
    else if ((load && isScattered<AffineReadOpInterface>(loop, load)) ||
             (store && isScattered<AffineWriteOpInterface>(loop, store)))
      found = {Obstacle::ScatteredAccess, op, loop};
  });
  return found;
}

} // namespace

Reasons whyNotParallel(Operation *op, const PassInvocation & /*setting*/) {
  Reasons reasons;
  for (AffineForOp loop : loopsOf(op))
    if (carriesDependence(loop))
      reasons.push_back({Obstacle::CarriesDependence, loop});
  return reasons;
}

Reasons whyNotTiled(Operation *op, const PassInvocation & /*setting*/) {
  const SmallVector<AffineForOp> loops = loopsOf(op);
  if (loops.empty())
    return {{Obstacle::NotInLoop}};
  if (Operation *around = loops.back()->getParentOp(); !isa<FunctionOpInterface>(around))
    return {{Obstacle::NestNotAtTop, loops.back(), around}};
  SmallVector<AffineForOp> band;
  getPerfectlyNestedLoops(band, loops.back());
  if (band.size() < loops.size())
    for (Operation &beside : band.back().getBody()->without_terminator())
      if (&beside != loops[loops.size() - band.size() - 1] || !beside.isAncestor(op) ||
          !isa<AffineForOp>(beside))
        return {{Obstacle::ImperfectNest, band.back(), &beside}};
  // A nest that was tiled has steps that the loops inside it walk.
  if (band.front().getStepAsInt() > 1 && band.size() > 1)
    return {};
  for (AffineForOp loop : band) {
    if (loop.getNumResults() > 0)
      return {{Obstacle::TiledLoopHasResults, loop}};
    for (const Value bound : loop.getControlOperands())
      if (!band.front().isDefinedOutsideOfLoop(bound))
        return {{Obstacle::BoundDependsOnNest, loop, nullptr, bound}};
  }
  return isTilingValid(band) ? Reasons()
                             : Reasons{{Obstacle::TilingReversesDependence, band.front()}};
}

Reasons whyNotSuperVectorized(Operation *op, const PassInvocation &setting) {
  Reasons reasons = whyNotParallel(op, setting);
  std::erase_if(reasons, [](const Reason &reason) { return holdsVectorTransfers(reason.other); });
  for (AffineForOp loop : loopsOf(op))
    if (std::optional<Reason> unfit = unfitOpIn(loop))
      reasons.push_back(std::move(*unfit));
  return reasons;
}

} // namespace irscope::record
