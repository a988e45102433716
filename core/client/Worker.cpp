#include "client/Worker.h"

#include "client/Process.h"
#include "explain/passes/Failure.h"
#include "protocol/Codec.h"
#include "session/Chunks.h"
#include "support/Text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <cstring>

namespace irscope::client {
namespace {

WorkerError whyNotStarted(const ProcessEnd &end, const QString &program) {
  return {WorkerError::Kind::Worker,
          hasWorker() || QFileInfo::exists(program)
              ? concat("cannot start ", program.toStdString(), ": ", end.startError.toStdString())
              : "this needs irscope-worker and MLIR 22. Install the package irscope-recorder. "
                "Sessions, lessons and saved results open without it."};
}

/// The worker that has MLIR linked in starts sooner. Plugins cannot use it, and in it a stack does
/// not tell MLIR's frames from irscope's.
WorkerCommand quickestCommandFor(const protocol::Request &request) {
  const WorkerOptions &options = request.options;
  const auto *record = std::get_if<protocol::Record>(&request.task);
  const bool takesStacks =
      (record && record->stackQuestion) || std::holds_alternative<protocol::Reduce>(request.task);
  const QFileInfo linked(QCoreApplication::applicationDirPath() + "/../lib/irscope/irscope-worker");
  const bool isStock = options.compiler.empty() && options.dialectPlugins.empty() &&
                       options.passPlugins.empty() && !qEnvironmentVariableIsSet("IRSCOPE_WORKER");
  return isStock && !takesStacks && hasWorker() && linked.isExecutable()
             ? WorkerCommand{linked.canonicalFilePath()}
             : workerCommand(options);
}

/// For a worker that did not say how it ended.
Outcome outcomeOf(const ProcessEnd &end, bool wasStopped, const std::string &damage) {
  const bool exited = end.cause == ProcessEnd::Exited;
  if (wasStopped)
    return {.status = Status::Limit, .message = "the recording was cancelled", .cancelled = true};
  if (!damage.empty())
    return {Status::Crashed, concat("the worker's output cannot be read: ", damage)};
  if (exited && end.code == protocol::kOutOfMemoryExit)
    return {Status::Limit, protocol::kOutOfMemory};
  return {Status::Crashed, exited ? concat("the worker ended early, with exit code ", end.code)
                                  : concat("the worker was killed by signal ", end.code, " (",
                                           strsignal(end.code), ')')};
}

} // namespace

protocol::Finished callWorker(const protocol::Request &request, const WorkerListener &listener) {
  std::optional<protocol::Finished> finished;
  bool hasReplied = false;
  std::string damage;
  protocol::ReplyReader reader;
  const protocol::Send receive = [&](const protocol::Reply &reply) {
    hasReplied = true;
    if (const auto *last = std::get_if<protocol::Finished>(&reply))
      finished = *last;
    else if (listener.onReply)
      listener.onReply(reply);
  };
  const auto read = [&](std::string_view bytes) {
    try {
      if (damage.empty())
        reader.read(bytes, receive);
    } catch (const session::FormatError &error) {
      damage = error.what();
    }
  };
  const protocol::Encoded encoded(request);
  const WorkerCommand command = quickestCommandFor(request);

  const ProcessEnd end = runProcess({.program = command.program,
                                     .arguments = {protocol::kWorkerFlag},
                                     .input = encoded.pieces(),
                                     .onOutput = read,
                                     .onError = listener.onOutput,
                                     .isWorker = true,
                                     .preload = command.preload},
                                    listener.stop);
  if (end.cause == ProcessEnd::NotStarted)
    return {.error = whyNotStarted(end, command.program)};
  if (!request.options.compiler.empty() && !hasReplied && end.cause == ProcessEnd::Exited &&
      end.code != protocol::kOutOfMemoryExit && !listener.stop.stop_requested())
    return {.error = WorkerError{WorkerError::Kind::Worker,
                                 explain::whyNoWorker(request.options.compiler)}};
  return finished.value_or(
      protocol::Finished{outcomeOf(end, listener.stop.stop_requested(), damage)});
}

QString workerPath() {
  return qEnvironmentVariable("IRSCOPE_WORKER",
                              QCoreApplication::applicationDirPath() + "/irscope-worker");
}

Path preloadedLibrary(const char *name) {
  std::error_code absent;
  const Path path = std::filesystem::canonical(
      pathOf(QCoreApplication::applicationDirPath()) / "../lib/irscope" / name, absent);
  if (absent)
    throw UserError(
        "this needs irscope's recorder and MLIR 22. Install the package irscope-recorder.");
  return path;
}

WorkerCommand workerCommand(const WorkerOptions &options) {
  if (options.compiler.empty())
    return {workerPath()};
  const Path launcher = preloadedLibrary("libirscope-launcher.so");
  if (launcher.native().find_first_of(" :") != std::string::npos)
    throw UserError(concat("the dynamic linker cannot preload ", launcher.native(),
                           ", since its path has a space or a colon; install irscope elsewhere"));
  return {qt(options.compiler), qt(launcher.native())};
}

bool hasWorker() { return QFileInfo(workerPath()).isExecutable(); }

void requireNoDenial(const Outcome &outcome) {
  if (outcome.denial != Denial::None && outcome.status != Status::Ok)
    throw NotTrusted(std::string(explain::describe(outcome.denial)));
}

std::string listPasses(WorkerOptions worker, const std::stop_token &stop) {
  worker.isTrusted = true;
  std::string listing;
  callWorker({std::move(worker), protocol::ListPasses()},
             {.onOutput = [&](std::string_view more) { listing += more; }, .stop = stop});
  return listing;
}

} // namespace irscope::client
