#pragma once

#include "record/whynot/Inquiry.h"

#include <llvm/ADT/SetVector.h>

namespace mlir {
class ConversionTarget;
}

namespace irscope::record {

/// Follows a dialect conversion: which ops it has replaced so far, and on which it failed.
class Conversions {
public:
  explicit Conversions(Stepper &stepper) : stepper_(stepper) {}

  mlir::LogicalResult drive(llvm::ArrayRef<mlir::Operation *> roots,
                            const mlir::ConversionTarget &target, bool isFull, Inquiry *inquiry,
                            llvm::function_ref<mlir::LogicalResult()> perform);
  [[nodiscard]] bool isActive() const { return target_ != nullptr; }

  void supersede(mlir::Operation *op);
  /// A pattern is about to be tried on `op`. If no op of its kind is legal, only replacing it can
  /// succeed. The hooks miss that in an MLIR built by GCC, whose virtual calls bypass them.
  void supersedeIfIllegal(mlir::Operation *op);
  /// What was superseded since `mark` is not any more, once its pattern has been rolled back.
  [[nodiscard]] size_t mark() const { return superseded_.size(); }
  void rollBackTo(size_t mark);
  /// A pattern has become the last step.
  void afterStep();
  /// When a conversion has succeeded, it gives the users of each replaced op their new values, and
  /// then takes the op out of its block. That is a step.
  void commitErasure(mlir::Operation *op);
  /// No pattern could legalize `op`, which ends the conversion if it had to be.
  void gaveUpOn(mlir::Operation *op, Reasons reasons);

private:
  Stepper &stepper_;
  const mlir::ConversionTarget *target_ = nullptr;
  llvm::SmallSetVector<OpId, 8> superseded_;
  mlir::Operation *stuck_ = nullptr;
  OpId stuckId_{};
  Reasons reasons_;
};

} // namespace irscope::record
