#pragma once

#include "interpreter/machine/Plan.h"

namespace irscope::interpreter {

/// Follows a run op by op. While Machine::observer is set, no op takes a shortcut and no loops are
/// run at once.
class Observer {
public:
  virtual ~Observer() = default;

  /// Called in place of Block::run, and does all that it does.
  virtual PreparedOp &run(Block &block) = 0;
  /// Called for each access that is within bounds, before it is checked further.
  virtual void touched(mlir::Operation *op, const Array &cells, bool writes) = 0;
  /// Called before a linalg op iterates. `arrays` are its operands, with a tensor's result in place
  /// of its destination. Returns whether to run one iteration at a time.
  virtual bool followsIterations(PreparedOp &prepared, llvm::ArrayRef<Array> arrays,
                                 Indices sizes) = 0;
  /// Called after such an iteration has written its outputs.
  virtual void endIteration(PreparedOp &prepared) = 0;
};

} // namespace irscope::interpreter
