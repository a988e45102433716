#include "record/watch/Analysis.h"

#include <mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h>

namespace irscope::record {

using namespace mlir;

void recordBoundaries(Stepper &stepper, const AnalysisWatcher::State &state) {
  const auto *known = state.getExtension<bufferization::func_ext::FuncAnalysisState>();
  if (!known)
    return;
  // A nested module has a run of the pass, and an analysis, of its own.
  llvm::SmallPtrSet<Operation *, 2> modules;
  for (func::FuncOp function : llvm::make_first_range(known->analyzedFuncOps))
    modules.insert(function->getParentOp());
  if (modules.empty())
    return;
  Operation *scope = *modules.begin();
  while (!llvm::all_of(modules, [&](Operation *each) { return scope->isAncestor(each); }))
    scope = scope->getParentOp();
  scope->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (!modules.contains(function->getParentOp()))
      return WalkResult::skip();
    const auto add = [&](BoundaryRole role, int64_t argument = 0, int64_t result = 0) {
      stepper.rows().boundaries.push_back({stepper.lastStep(), stepper.mirror().idOf(function),
                                           role, static_cast<uint32_t>(argument),
                                           static_cast<uint32_t>(result)});
    };
    const bool analysed = known->analyzedFuncOps.lookup(function) ==
                          bufferization::func_ext::FuncOpAnalysisState::Analyzed;
    add(analysed && !function.isExternal() ? BoundaryRole::Analysed : BoundaryRole::Assumed);
    const auto read = known->readBbArgs.lookup(function);
    const auto written = known->writtenBbArgs.lookup(function);
    const auto equivalent = known->equivalentFuncArgs.lookup(function);
    const auto aliasing = known->aliasingReturnVals.lookup(function);
    for (const int64_t argument : llvm::seq<int64_t>(function.getNumArguments())) {
      if (!isa<bufferization::TensorLikeType>(function.getArgumentTypes()[argument]))
        continue;
      // Calls to a function that was not analysed assume the worst.
      if (!analysed || read.contains(argument))
        add(BoundaryRole::Reads, argument);
      if (!analysed || written.contains(argument))
        add(BoundaryRole::Writes, argument);
      for (const int64_t result : llvm::seq<int64_t>(function.getNumResults())) {
        const auto same = equivalent.find(result);
        if (same != equivalent.end() && same->second == argument)
          add(BoundaryRole::Equivalent, argument, result);
        else if (analysed ? llvm::is_contained(aliasing.lookup(argument), result)
                          : isa<bufferization::TensorLikeType>(function.getResultTypes()[result]))
          add(BoundaryRole::MayAlias, argument, result);
      }
    }
    return WalkResult::skip();
  });
}

} // namespace irscope::record
