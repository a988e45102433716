#include "client/Record.h"

#include "analysis/provenance/Departure.h"
#include "client/Stacks.h"
#include "explain/passes/Failure.h"
#include "explain/passes/Stacks.h"
#include "input/OldSyntax.h"
#include "input/PassList.h"
#include "input/Pipelines.h"
#include "input/SourceText.h"
#include "logs/Import.h"
#include "session/Codec.h"
#include "session/Reader.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <climits>
#include <set>

namespace irscope::client {
namespace {

using session::ChunkType;
using Kind = WorkerError::Kind;

constexpr size_t kLongestMessages = 4096;
constexpr double kSecondsToBisect = 120;

/// The session as it arrives. A worker that is killed leaves one that ends anywhere.
struct GrowingSession {
  void append(std::string_view more) {
    bytes += more;
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes)) {
      hasInput |= chunk->type == ChunkType::Steps;
      if (chunk->type == ChunkType::Outcome)
        outcome = session::decodeOutcome(chunk->payload());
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
};

WorkerError withUpgrade(WorkerError error, const std::string &text) {
  if ((error.kind == Kind::Input || error.kind == Kind::UnknownSyntax) &&
      !input::isBytecode(text)) {
    const input::Upgrade upgrade = input::upgrade(text);
    error.message = trimmed(error.message + '\n' + upgrade.describe());
    if (!upgrade.forms.empty())
      error.kind = upgrade.changesAnything() ? Kind::OldSyntax : Kind::Input;
  }
  return error;
}

/// Drops what comes after the last `pass`, and says whether there is one.
bool endWith(input::Pipeline &pipeline, std::string_view pass) {
  for (size_t size = pipeline.size(); size > 0; --size)
    if (input::PipelineEntry &entry = pipeline[size - 1];
        entry.nests ? endWith(entry.inner, pass) : entry.name == pass) {
      pipeline.resize(size);
      return true;
    }
  return false;
}

/// The step after which the IR never verifies again; 0 if that cannot be found.
StepIndex findInvalidStep(std::string_view session, WorkerOptions worker,
                          const std::stop_token &stop) {
  StepIndex step = 0;
  worker.limits.seconds = kSecondsToBisect;
  callWorker({std::move(worker), protocol::FindInvalidStep{session}},
             {.onReply = protocol::receiverOf(
                  [&](const protocol::InvalidStep &found) { step = found.step; }),
              .stop = stop});
  return step;
}

RecordResult runRecorder(const RecordRequest &request, WorkerOptions worker,
                         const RecordListener &listener) {
  worker.isTrusted |= request.isUsersOwn();
  protocol::Record task = static_cast<const protocol::Record &>(request);
  // MLIR's order of work depends on addresses, so a name must take the same room whatever it is.
  task.origin.inputName.resize(std::max<size_t>(task.origin.inputName.size(), PATH_MAX));

  RecordResult result;
  GrowingSession session{listener.onChunks};
  // A large session is mostly its input.
  session.bytes.reserve(request.origin.input.get().size() / 8 * 9);
  std::string messages;
  const auto keepMessages = [&](std::string_view more) {
    messages += more.substr(0, kLongestMessages - messages.size());
  };
  const protocol::Send receive = protocol::receiverOf(
      [&](const protocol::SessionChunks &more) { session.append(more.chunks.bytes); },
      [&](const protocol::AuditDifference &found) { result.auditDifference = found.description; },
      [&](const protocol::OverrideUsed &used) { result.usedOverrides.push_back(used.index); },
      [&](const StepStack &stack) { listener.onStack(stack); });
  protocol::Finished end = callWorker(
      {worker, std::move(task)},
      {receive, listener.onMessages ? listener.onMessages : keepMessages, listener.stop});

  result.outcome = session.outcome.value_or(end.error ? Outcome{Status::Crashed, end.error->text()}
                                                      : end.outcome);
  if (!session.hasInput) {
    result.error =
        end.error ? withUpgrade(std::move(*end.error), request.origin.input)
                  : WorkerError{Kind::Ended, messages + explain::describeAbort(result.outcome)};
    return result;
  }
  result.session = std::move(session.bytes);
  result.session.resize(session.delivered);
  if (result.outcome.failsToVerify)
    result.outcome.invalidFrom = findInvalidStep(result.session, worker, listener.stop);
  std::vector<StackFrame> named = symbolized(std::move(end.frames), listener.stop);
  // The hooks are only on the way, unless the crash is in them.
  if (!named.empty() && !isOwnFrame(named[0]))
    std::erase_if(named, isOwnFrame);
  if (!named.empty())
    result.outcome.stack = explain::textOf(named);
  // Of two outcomes, the later counts.
  if (!session.outcome || result.outcome.invalidFrom || !named.empty()) {
    result.session += session::encode(result.outcome);
    if (listener.onChunks)
      listener.onChunks(std::string_view(result.session).substr(session.delivered));
  }
  return result;
}

/// Where there is no MLIR, or where MLIR crashes on a dump, all dumps are only scanned.
RecordResult recordLog(const RecordRequest &request, const WorkerOptions &worker,
                       const RecordListener &listener) {
  RecordResult result = runRecorder(request, worker, {{}, listener.onMessages, listener.stop});
  const bool isRefused =
      result.error && (result.error->kind == Kind::Plugin || result.error->kind == Kind::Limit);
  if (!isRefused && !result.outcome.cancelled &&
      (result.error || result.outcome.status == Status::Crashed)) {
    if (listener.onMessages)
      listener.onMessages(
          concat("irscope: the log is read without MLIR, so what its ops do is not known: ",
                 explain::whyAborted(result), '\n'));
    result = {logs::scannedSessionOf(request.origin)};
  }
  if (listener.onChunks && !result.session.empty())
    listener.onChunks(result.session);
  return result;
}

std::string adviceOnWorker(const Origin &origin, const WorkerOptions &worker) {
  if (const std::string &tool = origin.optTool.empty() ? origin.compiler : origin.optTool;
      !tool.empty() && worker.compiler.empty())
    return explain::adviceOnCompiler(tool);
  if (origin.dialectPlugins.size() > worker.dialectPlugins.size())
    return explain::adviceOnPlugins("--load-dialect-plugin", origin.dialectPlugins);
  if (origin.passPlugins.size() > worker.passPlugins.size())
    return explain::adviceOnPlugins("--load-pass-plugin", origin.passPlugins);
  return {};
}

} // namespace

RecordResult record(const RecordRequest &request, const WorkerOptions &worker,
                    const RecordListener &listener) {
  if (request.origin.inputKind == InputKind::Source)
    return {
        .error = WorkerError{
            Kind::Worker,
            concat(
                request.origin.inputName,
                " is not MLIR, so irscope cannot run passes on it. Capture the compiler again")}};
  if (request.origin.inputKind == InputKind::Log)
    return recordLog(request, worker, listener);
  RecordResult result = runRecorder(request, worker, listener);
  if (request.mayOnlyScan && result.error && result.error->kind == Kind::UnknownSyntax) {
    RecordRequest asLog = request;
    asLog.origin.inputKind = InputKind::Log;
    asLog.origin.pipeline.clear();
    result = recordLog(asLog, worker, listener);
    result.wasOnlyScanned = true;
  }
  return result;
}

RecordRequest requestThrough(const Recording &first, PassId pass) {
  const Trace &trace = first.trace;
  const PassRow &row = trace.pass(pass);
  RecordRequest request = requestLike(first.origin);
  std::optional<input::Pipeline> pipeline = input::parsePipeline(request.origin.pipeline);
  std::set<uint32_t> positions;
  for (const PassId each : trace.passes())
    if (trace.pass(each).name == row.name)
      positions.insert(trace.pass(each).position);
  // Another pass or a named pipeline may start it after the last time that the text names it.
  const auto named = std::ranges::count(
      input::listPasses(request.origin.pipeline).value_or(input::PassList()), trace.text(row.name),
      [](const input::ListedPass &each) { return each.pass.name; });
  if (pipeline && std::cmp_greater_equal(named, positions.size()) && !exists(row.outer) &&
      endWith(*pipeline, trace.text(row.name)))
    request.origin.pipeline = input::spell(*pipeline);
  return request;
}

CannotRunAgain::CannotRunAgain(const std::string &why, const Origin &origin,
                               const WorkerOptions &worker)
    : CannotRunAgain(why + adviceOnWorker(origin, worker)) {}

Recording recordAgain(const Recording &first, const RecordRequest &request,
                      const WorkerOptions &worker, const RecordListener &listener) {
  const RecordResult result = record(request, worker, listener);
  if (result.error && result.error->kind == Kind::Ended)
    return {.outcome = result.outcome};
  if (result.error)
    throw CannotRunAgain(result.error->text(), first.origin, worker);
  requireNoDenial(result.outcome);
  Recording second = session::readSession(result.session);
  if (const std::optional<std::string_view> pass = analysis::departureOf(first, second))
    throw UserError(explain::describeDeparture(first.origin, second.origin, *pass));
  return second;
}

} // namespace irscope::client
