#pragma once

#include "record/Stepper.h"

#include <mlir/Pass/Pass.h>

namespace irscope::record {

/// Knows one kind of pass well enough to name and explain its rewrites. It lives for one run.
class PassWatcher {
public:
  virtual ~PassWatcher() = default;

  /// Patterns are about to be tried on `op`.
  virtual void beforePatterns(mlir::Operation * /*op*/) {}
  virtual void beforeReplace(mlir::Operation * /*op*/, mlir::ValueRange /*values*/) {}
  /// One of them applied, and its changes have their ids. May add rows and change the label.
  virtual void afterPattern(StepLabel & /*label*/) {}

  // These are for changes outside any pattern. Each returns whether it has called `perform` and
  // recorded the change itself.
  virtual bool erase(mlir::Operation * /*op*/, llvm::function_ref<void()> /*perform*/) {
    return false;
  }
  virtual bool transformLoop(mlir::Operation * /*loop*/, llvm::function_ref<void()> /*perform*/) {
    return false;
  }
  virtual bool move(mlir::Operation * /*op*/, mlir::Block * /*destination*/,
                    llvm::function_ref<void()> /*perform*/) {
    return false;
  }
};

// Each returns null for a pass that it does not know.
#define IRSCOPE_WATCHER(name)                                                                      \
  std::unique_ptr<PassWatcher> name(Stepper &stepper, mlir::Pass &pass, mlir::Operation *op);
#include "record/watch/Watchers.def"
#undef IRSCOPE_WATCHER

} // namespace irscope::record
