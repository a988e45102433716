#include "jobs/RecordJob.h"

#include "input/OldSyntax.h"
#include "input/SourceText.h"
#include "input/TextLog.h"
#include "jobs/Files.h"
#include "jobs/Process.h"
#include "jobs/ReducerJob.h"
#include "session/Codec.h"
#include "session/Writer.h"
#include "trace/Text.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <cstring>

namespace irscope::jobs {
namespace {

using session::ChunkType;
using Kind = WorkerError::Kind;

constexpr size_t kLongestMessages = 4096;

/// Qt passes on only arguments that are UTF-8, and file names need not be.
QString hex(const std::string &bytes) { return QByteArray::fromStdString(bytes).toHex(); }

QStringList argumentsFor(const Request &request) {
  const Origin &origin = request.origin;
  // MLIR's order of work depends on addresses, so a name must take the same room whatever it is.
  std::string name = origin.inputName;
  name.resize(std::max<size_t>(name.size(), PATH_MAX));
  QStringList arguments{"--name",          hex(name),
                        "--pass-pipeline", hex(origin.pipeline),
                        "--timeout",       QString::number(request.limits.seconds),
                        "--max-steps",     QString::number(request.limits.steps),
                        "--max-memory-mb", QString::number(request.limits.memoryMegabytes),
                        "--max-nesting",   QString::number(request.limits.nesting),
                        "--size",          QString::number(origin.input.get().size())};
  for (const std::string &path : origin.dialectPlugins)
    arguments << "--load-dialect-plugin" << hex(path);
  for (const std::string &path : origin.passPlugins)
    arguments << "--load-pass-plugin" << hex(path);
  if (origin.allowUnregisteredDialects)
    arguments << "--allow-unregistered-dialect";
  if (!request.unrecordedPipeline.empty())
    arguments << "--then" << hex(request.unrecordedPipeline);
  if (request.audit)
    arguments << "--audit";
  if (!request.verifiesEach)
    arguments << "--no-verify-each";
  if (origin.inputKind == InputKind::Log)
    arguments << "--log";
  if (!request.question.empty())
    arguments << "--why-not" << hex(request.question);
  return arguments;
}

/// What the recorder writes. One that is killed leaves a stream that ends anywhere.
struct Stream {
  void append(std::string_view more) {
    if (!damage.empty())
      return;
    bytes += more;
    try {
      while (const std::optional<session::Chunk> chunk = scanner.next(bytes)) {
        hasInput |= chunk->type == ChunkType::Steps;
        if (chunk->type == ChunkType::Outcome)
          outcome = session::decodeOutcome(chunk->payload());
        else if (chunk->type == ChunkType::WorkerError)
          error = session::decodeWorkerError(chunk->payload());
      }
    } catch (const session::FormatError &problem) {
      damage = problem.what();
    }
    if (hasInput && onChunks && scanner.consumed() > delivered)
      onChunks(std::string_view(bytes).substr(delivered, scanner.consumed() - delivered));
    delivered = hasInput ? scanner.consumed() : 0;
  }

  std::function<void(std::string_view)> onChunks;
  std::string bytes;
  session::ChunkScanner scanner;
  size_t delivered = 0;
  bool hasInput = false;
  std::optional<Outcome> outcome;
  std::optional<WorkerError> error;
  std::string damage;
};

/// For a recorder that did not say how its run ended.
Outcome outcomeOf(const ProcessEnd &end, bool wasStopped, const std::string &damage) {
  const bool exited = end.cause == ProcessEnd::Exited;
  if (wasStopped)
    return {.status = Status::Limit, .message = "the recording was cancelled", .cancelled = true};
  if (!damage.empty())
    return {Status::Crashed, concat("the recorder's output cannot be read: ", damage)};
  if (exited && end.code == static_cast<int>(Exit::Aborted))
    return {Status::Limit, "the system's memory limit was reached"};
  return {Status::Crashed, exited ? concat("the recorder ended early, with exit code ", end.code)
                                  : concat("the recorder was killed by signal ", end.code, " (",
                                           strsignal(end.code), ')')};
}

RecordResult rejected(WorkerError error, const std::string &text) {
  RecordResult result{Exit::BadInput};
  if (error.kind == Kind::Input && !input::isBytecode(text)) {
    const input::Upgrade upgrade = input::upgrade(text);
    error.message = qt(error.message + '\n' + upgrade.describe()).trimmed().toStdString();
    if (upgrade.changesAnything())
      error.kind = Kind::OldSyntax;
  }
  result.error = std::move(error);
  return result;
}

RecordResult runRecorder(const Request &request, const RecordProgress &progress,
                         const std::stop_token &stop) {
  Stream stream{progress.onChunks};
  // A large session is mostly its input.
  stream.bytes.reserve(request.origin.input.get().size() / 8 * 9);
  std::string messages;
  const auto keepMessages = [&](std::string_view more) {
    messages += more.substr(0, kLongestMessages - messages.size());
  };
  const ProcessEnd end =
      runProcess({.program = recorderPath(),
                  .arguments = argumentsFor(request),
                  .input = request.origin.input,
                  .onOutput = [&](std::string_view more) { stream.append(more); },
                  .onError = progress.onMessages ? progress.onMessages : keepMessages,
                  .isWorker = true},
                 stop);
  if (end.cause == ProcessEnd::NotStarted)
    return rejected({Kind::Worker, QFileInfo::exists(recorderPath())
                                       ? concat("cannot start ", recorderPath().toStdString(), ": ",
                                                end.startError.toStdString())
                                       : "recording needs irscope-record and MLIR 22. Install the "
                                         "package irscope-recorder. Sessions and lessons open "
                                         "without it."},
                    {});
  if (stream.error && !stream.hasInput)
    return rejected(std::move(*stream.error), request.origin.input);

  RecordResult result{
      .outcome = stream.outcome.value_or(outcomeOf(end, stop.stop_requested(), stream.damage))};
  if (!stream.hasInput) {
    result.error = {Kind::Worker, messages + describeAbort(result.outcome)};
    return result;
  }
  result.session = std::move(stream.bytes);
  result.session.resize(stream.delivered);
  if (result.outcome.failsToVerify)
    result.outcome.invalidFrom = findInvalidStep(result.session, request, stop);
  // Of two outcomes, the later counts.
  if (!stream.outcome || result.outcome.invalidFrom) {
    result.session += session::encode(result.outcome);
    if (progress.onChunks)
      progress.onChunks(std::string_view(result.session).substr(stream.delivered));
  }
  if (stream.outcome && end.cause == ProcessEnd::Exited &&
      end.code <= static_cast<int>(Exit::AuditFailed))
    result.exit = static_cast<Exit>(end.code);
  return result;
}

std::string sessionOfText(const Origin &log) {
  std::string bytes;
  Origin origin = log;
  origin.recorderVersion = IRSCOPE_VERSION;
  session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
  for (const Batch &batch : input::batchesOf(input::dumpsOf(log.input)))
    writer.add(batch);
  writer.finish({});
  return bytes;
}

} // namespace

RecordResult record(const Request &request, const RecordProgress &progress,
                    const std::stop_token &stop) {
  if (request.origin.inputKind == InputKind::Source)
    return rejected(
        {Kind::Worker,
         concat(request.origin.inputName,
                " is not MLIR, so irscope cannot run passes on it. Capture the compiler again")},
        {});
  if (request.origin.inputKind != InputKind::Log)
    return runRecorder(request, progress, stop);
  // A log is still text where there is no MLIR, or where MLIR fails on it.
  RecordResult result = runRecorder(request, {.onMessages = progress.onMessages}, stop);
  if (result.error && result.error->kind == Kind::Plugin)
    return result;
  if (result.exit != Exit::Success && !result.outcome.cancelled) {
    if (progress.onMessages)
      progress.onMessages(
          concat("irscope: the log stays text: ",
                 result.error ? result.error->text() : describeAbort(result.outcome), '\n'));
    result = {Exit::Success, sessionOfText(request.origin)};
  }
  if (progress.onChunks && !result.session.empty())
    progress.onChunks(result.session);
  return result;
}

std::string describeAbort(const Outcome &outcome) {
  return concat(outcome.stack.empty() ? "" : "MLIR crashed: ",
                outcome.message.empty() ? "the recorder ended early" : outcome.message,
                outcome.pass.empty() ? "" : " in ", outcome.pass,
                outcome.activity.empty() ? "" : " while ", outcome.activity,
                outcome.stack.empty() ? "" : "\n", qt(outcome.stack).trimmed().toStdString());
}

QString recorderPath() {
  return qEnvironmentVariable("IRSCOPE_RECORDER",
                              QCoreApplication::applicationDirPath() + "/irscope-record");
}

std::string listPasses(const std::stop_token &stop) {
  std::string listing;
  runProcess({.program = recorderPath(),
              .arguments = {"--list-passes"},
              .onOutput = [&](std::string_view more) { listing += more; }},
             stop);
  return listing;
}

} // namespace irscope::jobs
