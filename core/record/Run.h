#pragma once

#include "record/Activity.h"
#include "session/WorkerError.h"

#include <functional>
#include <memory>

namespace irscope::record {

/// Thrown for an input, a pipeline or a plugin that cannot be used.
struct Refused : std::runtime_error {
  explicit Refused(session::WorkerError cause)
      : std::runtime_error(cause.text()), error(std::move(cause)) {}

  session::WorkerError error;
};

struct RunOptions {
  bool audit = false;
  uint32_t maxNesting = kMaxDepth;
  bool verifiesEach = true;
  /// Run after the pipeline, with no steps.
  std::string unrecordedPipeline;
  std::string question; ///< A spelled Question, or empty.
};

/// Does what mlir-opt does with one input, and records it. MLIR's diagnostics go to standard error.
class Run {
public:
  /// Loads the plugins and reads the pipeline and the input. Completes `origin`. Throws Refused.
  Run(Origin &origin, const RunOptions &options);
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

/// MLIR's own. It may be called any number of times.
void registerPasses();
/// Prints the registered passes and their options on standard output.
void listPasses();
std::string mlirVersion();

} // namespace irscope::record
