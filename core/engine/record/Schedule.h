#pragma once

#include "record/whynot/Inquiry.h"
#include "session/Recording.h"

namespace mlir {
class DiagnosedSilenceableFailure;
namespace transform {
class TransformState;
}
} // namespace mlir

namespace irscope::record {

/// The schedule files that are preloaded, whose text has the names of their handles.
llvm::ArrayRef<ScheduleFile> &knownSchedules();

/// Follows the transform interpreter. Each op that it applies ends with a step of its own.
class Schedule {
public:
  explicit Schedule(Stepper &stepper) : stepper_(stepper) {}

  void begin(mlir::transform::TransformState &state, mlir::Operation *transform);
  void end(mlir::transform::TransformState &state, mlir::Operation *transform,
           const mlir::DiagnosedSilenceableFailure &result, Inquiry *inquiry);
  /// The name of the innermost op that is being applied, if any.
  [[nodiscard]] llvm::StringRef current() const;

private:
  /// Gives the steps that have no row yet, up to `last`, to the innermost op.
  void claimSteps(StepIndex last);
  void addHandles(mlir::transform::TransformState &state, mlir::ValueRange handles, HandleRow row);

  Stepper &stepper_;
  std::vector<TransformRow> running_;
  /// For each of those, the ops of its first handle, which it may consume.
  std::vector<llvm::SmallVector<mlir::Operation *>> targets_;
  /// How many of the ops under way belong to a matcher. These run for every op of the payload and
  /// change nothing, so they get no steps.
  unsigned matching_ = 0;
  uint32_t applications_ = 0;
  StepIndex claimed_ = 0;
};

} // namespace irscope::record
