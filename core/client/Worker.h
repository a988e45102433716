#pragma once

#include "client/Files.h"
#include "protocol/Messages.h"

#include <QString>
#include <stop_token>

namespace irscope::client {

using protocol::Limits;
using protocol::WorkerError;
using protocol::WorkerOptions;

struct WorkerListener {
  protocol::Send onReply;
  /// Gets what MLIR, its passes and its plugins print. By default that is dropped.
  std::function<void(std::string_view)> onOutput;
  /// The worker keeps the work that it has finished.
  std::stop_token stop;
};

/// Runs irscope-worker, so that nothing MLIR does can take this process down. Blocks. However the
/// worker ends, the result says so; only what the listener throws is thrown.
protocol::Finished callWorker(const protocol::Request &request, const WorkerListener &listener);

QString workerPath();
/// One of irscope's libraries that other programs are given. Throws UserError.
Path preloadedLibrary(const char *name);

struct WorkerCommand {
  QString program;
  QString preload;
};
/// Throws UserError.
WorkerCommand workerCommand(const WorkerOptions &options);

/// Whether the package with the worker is installed.
bool hasWorker();

/// The work needs a pipeline to be trusted, which the user has not done.
struct NotTrusted : UserError {
  using UserError::UserError;
};

/// Throws NotTrusted for a run that did not succeed, and that confinement kept from something.
void requireNoDenial(const Outcome &outcome);

/// MLIR's list of its passes and their options, and then of its ops. Empty with no worker. Blocks.
std::string listPasses(WorkerOptions worker, const std::stop_token &stop);

} // namespace irscope::client
