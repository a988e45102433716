#pragma once

#include "protocol/CompileTime.h"
#include "protocol/Question.h"
#include "protocol/StackQuestion.h"
#include "protocol/WorkerError.h"
#include "record/Activity.h"

#include <functional>
#include <memory>
#include <mlir/IR/DialectRegistry.h>

namespace irscope::record {

class PrintedOutput;

struct RunOptions {
  bool audit = false;
  uint32_t maxNesting = kMaxDepth;

  /// Run after the pipeline, with no steps.
  std::string unrecordedPipeline;
  std::optional<Question> question;
  std::optional<StackQuestion> stackQuestion;
  std::function<void(StepStack)> onStack;
  /// If set, what the passes print is recorded too.
  PrintedOutput *printed = nullptr;
};

/// Does what mlir-opt does with one input, and records it. MLIR's diagnostics go to standard error.
class Run {
public:
  /// Reads the pipeline, its schedule files and the input, and completes `origin`. Throws
  /// protocol::Refused.
  Run(Origin &origin, const mlir::DialectRegistry &registry, const RunOptions &options);
  ~Run();
  Run(const Run &) = delete;
  Run &operator=(const Run &) = delete;

  /// `sink` gets the input's rows and then each step's.
  Outcome record(std::function<void(Batch &)> sink);
  /// For use by other threads while `record` runs.
  [[nodiscard]] const Activity &activity() const;
  /// What the audit found, if anything.
  [[nodiscard]] const std::optional<std::string> &difference() const;

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Runs the passes with no recording, unless overrides need one. Throws protocol::Refused.
CompileTime profile(Origin origin, const mlir::DialectRegistry &registry, uint32_t maxNesting);

} // namespace irscope::record
