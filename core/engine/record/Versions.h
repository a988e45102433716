#pragma once

// All that differs between MLIR 21 and 22.

#include <llvm/Config/llvm-config.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Interfaces/ViewLikeInterface.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassInstrumentation.h>

/// The last parameters or arguments of a function that MLIR 22 extended.
#if LLVM_VERSION_MAJOR >= 22
#define IRSCOPE_AND_SINCE_22(...) , __VA_ARGS__
#else
#define IRSCOPE_AND_SINCE_22(...)
#endif

namespace irscope::record {

#if LLVM_VERSION_MAJOR >= 22

class FailingInstrumentation : public mlir::PassInstrumentation {
protected:
  void fail(mlir::Pass *pass) { signalPassFailure(pass); }
};

inline mlir::Value resultOfView(mlir::ViewLikeOpInterface view) { return view.getViewDest(); }
inline bool givesDistinctObjects(mlir::Operation *op) {
  return op->hasTrait<mlir::OpTrait::DistinctObjectsTrait>();
}
inline mlir::RegionBranchPoint branchPointOf(mlir::RegionBranchTerminatorOpInterface terminator) {
  return terminator;
}
inline std::optional<llvm::APInt> staticTripCountOf(mlir::LoopLikeOpInterface loop) {
  return loop.getStaticTripCount();
}

#else

class FailingInstrumentation : public mlir::PassInstrumentation {
protected:
  void fail(mlir::Pass *pass) {
    struct Access : mlir::Pass {
      using Pass::signalPassFailure;
    };
    (pass->*&Access::signalPassFailure)();
  }
};

inline mlir::Value resultOfView(mlir::ViewLikeOpInterface view) { return view->getResult(0); }
inline bool givesDistinctObjects(mlir::Operation * /*op*/) { return false; }
inline mlir::RegionBranchPoint branchPointOf(mlir::RegionBranchTerminatorOpInterface terminator) {
  return terminator->getParentRegion();
}
inline std::optional<llvm::APInt> staticTripCountOf(mlir::LoopLikeOpInterface /*loop*/) {
  return std::nullopt;
}

#endif

} // namespace irscope::record
