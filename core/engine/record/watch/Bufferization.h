#pragma once

#include "record/Rewrites.h"

namespace irscope::record {

/// Watches One-Shot Bufferize, whichever pass runs it, by standing in for the entries of each op's
/// BufferizableOpInterface table.
class BufferizationWatcher {
public:
  BufferizationWatcher(Stepper &stepper, Rewrites &rewrites, mlir::MLIRContext *context);
  ~BufferizationWatcher();
  BufferizationWatcher(const BufferizationWatcher &) = delete;
  BufferizationWatcher &operator=(const BufferizationWatcher &) = delete;

  /// Starts afresh, for a pass whose analysis is to be followed or not.
  void enterPass(bool followsAnalysis);
  void leavePass();
  /// Until the next `enterPass`, the tables only pass their calls on.
  void pause();

  struct Impl;

private:
  std::unique_ptr<Impl> impl_;
};

} // namespace irscope::record
