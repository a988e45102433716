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

WorkerError whyNotStarted(const ProcessEnd &end) {
  return {
      WorkerError::Kind::Worker,
      QFileInfo::exists(workerPath())
          ? concat("cannot start ", workerPath().toStdString(), ": ", end.startError.toStdString())
          : "this needs irscope-worker and MLIR 22. Install the package irscope-recorder. "
            "Sessions, lessons and saved results open without it."};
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
  std::string damage;
  protocol::ReplyReader reader;
  const protocol::Send receive = [&](const protocol::Reply &reply) {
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
  const ProcessEnd end = runProcess({.program = workerPath(),
                                     .input = encoded.pieces(),
                                     .onOutput = read,
                                     .onError = listener.onOutput,
                                     .isWorker = true},
                                    listener.stop);
  if (end.cause == ProcessEnd::NotStarted)
    return {.error = whyNotStarted(end)};
  return finished.value_or(
      protocol::Finished{outcomeOf(end, listener.stop.stop_requested(), damage)});
}

QString workerPath() {
  return qEnvironmentVariable("IRSCOPE_WORKER",
                              QCoreApplication::applicationDirPath() + "/irscope-worker");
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
