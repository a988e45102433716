#include "driver/inquiry/Derivations.h"

#include <mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h>
#include <mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/IR/Dominance.h>
#include <mlir/Interfaces/SubsetOpInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;
using namespace mlir::bufferization;

/// The empty tensors that `op` is, writes into or inserts.
SetVector<Value> emptyTensorsOf(Operation *op, const AnalysisState &state) {
  SetVector<Value> found;
  if (isa<tensor::EmptyOp>(op))
    found.insert(op->getResult(0));
  auto insertion = dyn_cast<SubsetInsertionOpInterface>(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isa<TensorType>(operand.get().getType()) &&
        (insertion ? &operand == &insertion.getSourceOperand()
                   : state.getAliasingValues(operand).getNumAliases() > 0))
      found.insert_range(state.findValueInReverseUseDefChain(
          &operand, [](Value value) { return value.getDefiningOp<tensor::EmptyOp>(); },
          {.alwaysIncludeLeaves = false}));
  return found;
}

/// One way from an empty tensor towards an op that inserts it.
struct Path {
  OpOperand *use = nullptr;
  Operation *firstUser = nullptr;
  /// The first op on it that gives another buffer or another type.
  Operation *change = nullptr;
};

Reason whyNotAt(SubsetInsertionOpInterface insertion, Value empty, const Path &path,
                const OneShotAnalysisState &state) {
  if (!state.isInPlace(*path.use))
    return {Obstacle::SourceOutOfPlace, insertion, nullptr, empty};
  if (path.change)
    return {Obstacle::ChangesOnTheWay, insertion, path.change, empty};
  const DominanceInfo dominance;
  for (const Value needed : insertion.getValuesNeededToBuildSubsetExtraction())
    if (!dominance.properlyDominates(needed, path.firstUser))
      return {Obstacle::DefinedTooLate, insertion, path.firstUser, needed};
  return {Obstacle::Unknown};
}

Reasons reasonsForEmpty(Value empty, const OneShotAnalysisState &state) {
  if (empty.use_empty())
    return {{.obstacle = Obstacle::EmptyIsUnused, .value = empty}};
  Reasons reasons;
  SmallVector<Path> open;
  for (OpOperand &use : empty.getUses())
    open.push_back({&use, use.getOwner()});
  DenseSet<Value> seen;
  while (!open.empty()) {
    const Path path = open.pop_back_val();
    Operation *user = path.use->getOwner();
    if (auto insertion = dyn_cast<SubsetInsertionOpInterface>(user);
        insertion && path.use == &insertion.getSourceOperand() &&
        isa<TensorType>(path.use->get().getType())) {
      // A slice that goes back where it came from is what the pass makes, and no obstacle.
      auto slice = dyn_cast_or_null<tensor::ExtractSliceOp>(path.change);
      if (!slice || slice->getOperand(0) != insertion.getDestinationOperand().get())
        reasons.push_back(whyNotAt(insertion, empty, path, state));
      continue;
    }
    for (const AliasingValue &alias : state.getAliasingValues(*path.use)) {
      const bool isSame =
          alias.relation == BufferRelation::Equivalent &&
          (alias.value.getType() == path.use->get().getType() || isa<tensor::CastOp>(user));
      if (seen.insert(alias.value).second)
        for (OpOperand &use : alias.value.getUses())
          open.push_back({&use, path.firstUser, path.change || isSame ? path.change : user});
    }
  }
  if (reasons.empty())
    reasons.push_back({.obstacle = Obstacle::NeverInserted, .value = empty});
  return reasons;
}

} // namespace

Reasons whyNotEliminated(Operation *op, const PassInvocation &setting) {
  // As the pass sets up its analysis.
  OneShotBufferizationOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = isa<ModuleOp>(setting.anchor());
  OneShotAnalysisState state(setting.anchor(), options);
  if (failed(options.bufferizeFunctionBoundaries ? analyzeModuleOp(setting.anchor(), state)
                                                 : analyzeOp(setting.anchor(), state)))
    return {};
  Reasons reasons;
  for (const Value empty : emptyTensorsOf(op, state))
    llvm::append_range(reasons, reasonsForEmpty(empty, state));
  if (reasons.empty())
    reasons.push_back({Obstacle::NoEmptyTensor});
  return reasons;
}

} // namespace irscope::record
