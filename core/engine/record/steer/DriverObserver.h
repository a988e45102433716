#pragma once

#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace irscope::record {

/// Hears of the work of MLIR's pattern drivers, with or without a recording.
class DriverObserver {
public:
  virtual ~DriverObserver() = default;

  /// `scope` encloses all that the driver changes, and may be null.
  virtual void beginGreedy(mlir::Operation * /*scope*/,
                           const mlir::GreedyRewriteConfig & /*config*/) {}
  virtual void endGreedy() {}
  /// The greedy driver has emptied its worklist, and tidies up.
  virtual void endIteration() {}
  /// The attempts on what a pattern made may lie between these two.
  virtual void beginAttempt(const mlir::Pattern &pattern, mlir::Operation *op) = 0;
  virtual void endAttempt(bool applied) = 0;
  virtual void folded(mlir::Operation * /*op*/) {}
};

} // namespace irscope::record
