#pragma once

#include "jobs/Request.h"
#include "session/Exit.h"
#include "session/WorkerError.h"

#include <QString>

#include <functional>
#include <stop_token>

namespace irscope::jobs {

using session::Exit;
using session::WorkerError;

struct RecordResult {
  Exit exit = Exit::Aborted;
  /// Whole, and with an outcome. Empty if not even the input was recorded.
  std::string session;
  Outcome outcome;
  /// Set just when there is no session.
  std::optional<WorkerError> error;
};

struct RecordProgress {
  /// Gets the session piece by piece, in whole chunks, from when it holds the input.
  std::function<void(std::string_view)> onChunks;
  /// Gets what MLIR prints. Without it, that goes into the error of a worker that dies early.
  std::function<void(std::string_view)> onMessages;
};

/// Runs irscope-record, so that nothing MLIR does can take this process down. Blocks. A stop keeps
/// the steps that are finished.
RecordResult record(const Request &request, const RecordProgress &progress = {},
                    const std::stop_token &stop = {});

/// For a crash or a limit, the line for a terminal.
std::string describeAbort(const Outcome &outcome);

/// Where irscope-record is, or would be.
QString recorderPath();
/// MLIR's list of its passes and their options. Empty without a recorder. Blocks.
std::string listPasses(const std::stop_token &stop);

} // namespace irscope::jobs
