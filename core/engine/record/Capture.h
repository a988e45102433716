#pragma once

#include "record/Attachment.h"
#include "record/OutcomeTracker.h"
#include "record/Passes.h"
#include "record/ThreadState.h"

namespace irscope::record {

/// Streams to a sink what passes do to one module.
class Capture {
public:
  /// It hears of the passes from an Attachment.
  Capture(mlir::MLIRContext *context, Stepper::Sink sink, bool useHooks = true);
  /// With an attachment of its own.
  Capture(mlir::PassManager &passes, Stepper::Sink sink, bool useHooks = true);
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;

  /// Records `root` as the input. Otherwise the first pass does, without the user's names.
  void start(mlir::Operation *root, const Source &source);
  void before(mlir::Pass &pass, mlir::Operation *op);
  void after(mlir::Pass &pass, mlir::Operation *op, bool failed);
  void inquire(MakeInquiry make) { passes_.inquire(make); }
  void steer(const std::vector<Override> &overrides) { passes_.steer(overrides); }
  /// Hands over no more steps, and fails the pass that is running when it ends.
  void stop() { stopped_ = true; }
  /// Hands over the last rows, and says how the run ended.
  Outcome finish();
  /// Calls `runPasses`, and then finishes.
  Outcome run(llvm::function_ref<mlir::LogicalResult()> runPasses);

  [[nodiscard]] bool isStopped() const { return stopped_; }
  [[nodiscard]] const Activity &activity() const { return activity_; }
  Stepper &stepper() { return stepper_; }
  [[nodiscard]] mlir::Operation *root() { return stepper_.mirror().root(); }

private:
  mlir::MLIRContext *context_;
  Activity activity_;
  Stepper stepper_;
  Passes passes_;
  std::optional<Attachment> attachment_;
  std::optional<DiagnosticListener> listener_;
  unsigned depth_ = 0;
  std::atomic<bool> stopped_ = false;
  OutcomeTracker outcome_{stepper_};
};

} // namespace irscope::record
