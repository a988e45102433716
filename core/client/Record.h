#pragma once

#include "client/RecordRequest.h"
#include "client/Worker.h"

namespace irscope::client {

struct RecordResult {
  /// Whole, and with an outcome. Empty if not even the input was recorded.
  std::string session;
  Outcome outcome;
  /// Set just when there is no session.
  std::optional<WorkerError> error;
  std::optional<std::string> auditDifference;
  /// MLIR lacks the input's dialects, so no pass was run.
  bool wasOnlyScanned = false;
  /// The indices of the overrides that took effect.
  std::vector<uint32_t> usedOverrides;

  /// Whether it has no session, or one that a crash or a limit cut short.
  [[nodiscard]] bool wasAborted() const { return error || outcome.status > Status::Failed; }
};

struct RecordListener {
  /// Gets the session piece by piece, in whole chunks, from when it holds the input.
  std::function<void(std::string_view)> onChunks;
  /// Gets what MLIR prints. Without it, that goes into the error of a worker that dies early.
  std::function<void(std::string_view)> onMessages;
  /// The steps that are finished are kept.
  std::stop_token stop;
  std::function<void(const StepStack &)> onStack;
};

/// Blocks.
RecordResult record(const RecordRequest &request, const WorkerOptions &worker,
                    const RecordListener &listener = {});

struct CannotRunAgain : UserError {
  explicit CannotRunAgain(const std::string &why)
      : UserError("the passes cannot be run again: " + why) {}
  /// Also names the compiler or the plugins that the run had and `worker` lacks.
  CannotRunAgain(const std::string &why, const Origin &origin, const WorkerOptions &worker);
};

inline void requireMlirInput(const Origin &origin) {
  if (origin.inputKind != InputKind::Mlir)
    throw CannotRunAgain("the session's input is not MLIR");
}

/// Runs some or all of the passes of `first` again, on its input. Throws CannotRunAgain, or another
/// UserError if the passes do not do what they did then.
Recording recordAgain(const Recording &first, const RecordRequest &request,
                      const WorkerOptions &worker, const RecordListener &listener);
/// The request for `recordAgain` that ends with the last run of `pass`.
RecordRequest requestThrough(const Recording &first, PassId pass);

} // namespace irscope::client
