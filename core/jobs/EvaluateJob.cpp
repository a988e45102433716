#include "jobs/EvaluateJob.h"

#include "jobs/Files.h"
#include "jobs/Process.h"
#include "session/Evaluations.h"
#include "session/Playbacks.h"
#include "session/WorkerError.h"
#include "trace/Text.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <cstring>

namespace irscope::jobs {
namespace {

using session::ChunkType;

constexpr size_t kMostCrashes = 3;
/// The evaluator keeps its own time, except while MLIR parses.
constexpr double kGraceSeconds = 5;
/// Someone waits for a picture at every step of the compiler.
constexpr double kPlaySeconds = 10;

/// What one process came to.
struct Attempt {
  std::optional<Evaluation> result;
  std::optional<Playback> playback;
  std::optional<session::WorkerError> error;
  EvaluationProgress progress;
  ProcessEnd end;
};

/// `more` are chunks that follow the order.
Attempt attempt(const session::EvaluationOrder &order, const EvaluateControl &control,
                std::string_view more = {}) {
  Attempt made;
  std::string bytes;
  session::ChunkScanner scanner;
  const auto receive = [&](std::string_view output) {
    bytes += output;
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes)) {
      if (chunk->type == ChunkType::Evaluation) {
        made.result = session::decodeEvaluation(chunk->payload());
        if (control.onCheck && made.result->check)
          control.onCheck(*made.result->check);
      } else if (chunk->type == ChunkType::Playback) {
        made.playback = session::decodePlayback(chunk->payload());
      } else if (chunk->type == ChunkType::WorkerError) {
        made.error = session::decodeWorkerError(chunk->payload());
      } else if (chunk->type == ChunkType::EvaluationProgress) {
        made.progress = session::decodeEvaluationProgress(chunk->payload());
        if (control.onProgress)
          control.onProgress(made.progress);
      }
    }
  };
  const std::string input = concat(session::fileHeader(), session::encode(order), more);
  const std::chrono::duration<double> patience(
      order.request.seconds > 0
          ? (order.request.bisects ? 2 : 1) * order.request.seconds + kGraceSeconds
          : 0);
  made.end = runProcess({.program = evaluatorPath(),
                         .input = input,
                         .onOutput = receive,
                         .timeout = duration_cast<std::chrono::milliseconds>(patience),
                         .isWorker = true},
                        control.stop);
  if (made.end.cause == ProcessEnd::NotStarted)
    throw UserError(QFileInfo::exists(evaluatorPath())
                        ? concat("cannot start ", evaluatorPath().toStdString(), ": ",
                                 made.end.startError.toStdString())
                        : "running IR needs irscope-evaluate and MLIR 22. Install the package "
                          "irscope-recorder. Saved results open without it.");
  if (made.error && made.error->kind != session::WorkerError::Kind::Limit)
    throw UserError(made.error->text());
  return made;
}

std::string whyItEnded(const Attempt &made, const EvaluateControl &control) {
  std::string during = made.progress.activity;
  if (!during.empty())
    during = concat(" while ", static_cast<char>(std::tolower(during[0])), during.substr(1));
  if (control.stop.stop_requested())
    return concat("It was stopped", during, '.');
  if (made.error)
    return concat(made.error->message, during, '.');
  if (made.end.cause == ProcessEnd::TimedOut)
    return concat("The time limit was reached", during, " (--timeout).");
  if (made.end.cause == ProcessEnd::Exited)
    return concat("The evaluator ended with exit code ", made.end.code, during, '.');
  return concat("The evaluator crashed", during, ": ", strsignal(made.end.code), '.');
}

/// Goes on around a step that crashes MLIR. Without a result, `why` says what ended the work.
Evaluation evaluate(session::EvaluationOrder order, const EvaluateControl &control,
                    std::string &why) {
  EvaluationRequest &request = order.request;
  while (true) {
    Attempt made = attempt(order, control);
    if (made.result)
      return std::move(*made.result);
    if (made.end.cause != ProcessEnd::Signalled || control.stop.stop_requested() ||
        made.progress.step == kNever || request.crashedSteps.size() == kMostCrashes) {
      why = whyItEnded(made, control);
      return {};
    }
    request.crashedSteps.push_back(made.progress.step);
  }
}

CheckResult check(session::EvaluationOrder order, const EvaluateControl &control) {
  order.request.task = EvaluationRequest::Task::Check;
  CheckResult undecided{.summary = "Not checked", .method = "none"};
  Evaluation evaluation = evaluate(std::move(order), control, undecided.explanation);
  return std::move(evaluation.check).value_or(undecided);
}

} // namespace

void checkAgainstInput(std::string_view original, const std::vector<std::string_view> &sessions,
                       const EvaluationRequest &request, EvaluateControl control) {
  std::string orders;
  for (const std::string_view each : sessions)
    orders += session::encode(session::EvaluationOrder{{}, each});
  size_t answered = 0;
  const auto onCheck = std::move(control.onCheck);
  control.onCheck = [&](const CheckResult &result) {
    if (answered++ < sessions.size())
      onCheck(result);
  };
  const Attempt made = attempt({request, {}, original}, control, orders);
  if (answered < sessions.size())
    onCheck({.summary = "Not checked",
             .explanation = whyItEnded({.error = made.error, .end = made.end}, control),
             .method = "none"});
}

RunResult runStep(std::string_view session, EvaluationRequest request,
                  const EvaluateControl &control) {
  request.task = EvaluationRequest::Task::Run;
  RunResult undecided{.step = request.step == kNever ? 0 : request.step};
  Evaluation evaluation = evaluate({std::move(request), session}, control, undecided.message);
  return evaluation.runs.empty() ? undecided : std::move(evaluation.runs.front());
}

CheckResult checkSession(std::string_view session, EvaluationRequest request,
                         const EvaluateControl &control) {
  return check({std::move(request), session}, control);
}

CheckResult compareSessions(std::string_view reference, std::string_view session,
                            EvaluationRequest request, const EvaluateControl &control) {
  request.referenceStep = kNever;
  return check({std::move(request), session, reference}, control);
}

Playback play(std::string_view session, const PlayRequest &request, EvaluationRequest limits,
              const EvaluateControl &control) {
  limits.seconds = limits.seconds > 0 ? std::min(limits.seconds, kPlaySeconds) : kPlaySeconds;
  Attempt made = attempt({std::move(limits), session}, control, session::encode(request));
  return made.playback ? std::move(*made.playback)
                       : Playback{.request = request, .message = whyItEnded(made, control)};
}

QString evaluatorPath() {
  return qEnvironmentVariable("IRSCOPE_EVALUATOR",
                              QCoreApplication::applicationDirPath() + "/irscope-evaluate");
}

bool hasEvaluator() { return QFileInfo(evaluatorPath()).isExecutable(); }

} // namespace irscope::jobs
