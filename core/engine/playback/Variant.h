#pragma once

#include "check/Program.h"
#include "session/Playback.h"

namespace irscope::interpreter {

/// A program with a what-if made in it. It changes the program's ops, which then need not verify.
class Variant {
public:
  /// Throws BadRequest if the what-if does not fit its op.
  Variant(const Program &program, const WhatIf &whatIf);

  /// Why the change cannot be made, as a sentence; empty if it was.
  [[nodiscard]] const std::string &problem() const { return problem_; }
  [[nodiscard]] OpId idOf(mlir::Operation *op) const {
    return op && op == alias_ ? copy_ : program_.idOf(op);
  }
  [[nodiscard]] ValueId idOf(mlir::Value value) const {
    return alias_ && value.getDefiningOp() == alias_ ? target_ : program_.idOf(value);
  }
  /// Whether a buffer may now have a layout that its type does not allow.
  [[nodiscard]] bool mayMisfit() const { return alias_ != nullptr; }

private:
  void leaveOut(mlir::Operation *copy);
  void hoist(mlir::Operation *allocation);

  const Program &program_;
  std::string problem_;
  /// Stands where the copy was, and gives the source under the name of the target.
  mlir::Operation *alias_ = nullptr;
  OpId copy_{};
  ValueId target_{};
};

} // namespace irscope::interpreter
