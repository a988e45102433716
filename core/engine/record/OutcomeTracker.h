#pragma once

#include "record/Stepper.h"

namespace irscope::record {

/// The name of the op that `diagnostic` is about, if it gives one.
std::string opNameIn(const mlir::Diagnostic &diagnostic);
/// The op in `root` that `diagnostic` is about, or null. Of several that fit, `likely` is taken.
mlir::Operation *opOf(const mlir::Diagnostic &diagnostic, mlir::Operation *root,
                      mlir::Operation *likely = nullptr);
/// The verifier's first error, or nothing. No handler sees it.
std::optional<std::string> verifierErrorOf(mlir::Operation *op);

/// Works out how a run ended, from its diagnostics and the ends of its passes.
class OutcomeTracker {
public:
  explicit OutcomeTracker(Stepper &stepper) : stepper_(stepper) {}

  void note(const mlir::Diagnostic &diagnostic);
  /// Call it once the pass has its last step.
  void endPass(mlir::Operation *anchor, bool failed);
  [[nodiscard]] Outcome outcome() const {
    return outcome_.status == Status::Ok ? Outcome() : outcome_;
  }

private:
  Stepper &stepper_;
  Outcome outcome_;
  /// The op of the error, if no step held it by then. It may have been freed since.
  mlir::Operation *unrecorded_ = nullptr;
};

} // namespace irscope::record
