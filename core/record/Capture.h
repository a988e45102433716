#pragma once

#include "record/Passes.h"

#include <mlir/Pass/PassManager.h>

namespace irscope::record {

/// Attaches to a PassManager and streams what its passes do to a sink. Turns MLIR's threads off.
class Capture {
public:
  Capture(mlir::PassManager &passes, Stepper::Sink sink, bool useHooks = true);
  ~Capture();
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;

  /// Records `root` as the input. Otherwise the first pass does, without the user's names.
  void start(mlir::Operation *root, const Source &source);
  /// Called with the outermost op, just before it is recorded as the input by the first pass.
  void onStart(std::function<void(mlir::Operation *)> callback) { onStart_ = std::move(callback); }
  /// Hands over no more steps, and fails the pass that is running when it ends.
  void stop() { stopped_ = true; }
  /// Hands over the last rows, and says how the run ended.
  Outcome finish();

  [[nodiscard]] const Activity &activity() const { return activity_; }
  [[nodiscard]] mlir::Operation *root() { return stepper_.mirror().root(); }

private:
  class Instrumentation;

  void before(mlir::Pass &pass, mlir::Operation *op);
  void after(mlir::Pass &pass, mlir::Operation *op, bool failed);

  mlir::MLIRContext *context_;
  Activity activity_;
  Stepper stepper_;
  Passes passes_;
  std::function<void(mlir::Operation *)> onStart_;
  /// The PassManager owns the instrumentation and may outlive this object.
  std::shared_ptr<Capture *> self_ = std::make_shared<Capture *>(this);
  std::optional<mlir::DiagnosticEngine::HandlerID> handler_;
  unsigned depth_ = 0;
  std::atomic<bool> stopped_ = false;
  Outcome outcome_;
};

} // namespace irscope::record
