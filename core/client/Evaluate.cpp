#include "client/Evaluate.h"

#include "explain/verdicts/Unchecked.h"
#include "session/EvaluationCodec.h"
#include "session/PlaybackCodec.h"

namespace irscope::client {
namespace {

using EvaluateKind = protocol::Evaluate::Kind;

constexpr size_t kMostCrashes = 3;
/// The interpreter keeps its own time, except while MLIR parses.
constexpr double kEvaluationGraceSeconds = 5;
/// Someone waits for a picture at every step of the compiler.
constexpr double kPlaySeconds = 10;

/// How a worker ended, and what it was doing last.
struct Ending {
  Outcome outcome;
  protocol::Progress progress;

  [[nodiscard]] std::string why() const {
    return explain::whyInterrupted(outcome, progress.activity);
  }
};

/// `take` gets the payload of each result.
Ending call(protocol::Task task, const EvaluationRequest &limits, const EvaluateControl &control,
            const std::function<void(std::string_view)> &take) {
  WorkerOptions worker = control.worker;
  worker.limits.memoryMegabytes = limits.memoryMegabytes;
  worker.limits.seconds =
      limits.seconds > 0 ? (limits.bisects ? 2 : 1) * limits.seconds + kEvaluationGraceSeconds : 0;
  Ending ending;
  const protocol::Send receive = protocol::receiverOf(
      [&](const protocol::SessionChunks &result) {
        const std::string file = session::fileHeader().append(result.chunks.bytes);
        for (const session::Chunk &chunk : session::chunksOf(file))
          take(chunk.payload());
      },
      [&](const protocol::Progress &progress) {
        ending.progress = progress;
        if (control.onProgress)
          control.onProgress(progress.activity);
      });
  const protocol::Finished end =
      callWorker({std::move(worker), std::move(task)}, {.onReply = receive, .stop = control.stop});
  if (end.error)
    throw UserError(end.error->text());
  ending.outcome = end.outcome;
  return ending;
}

/// Tries again without each step whose IR crashes the worker. With no result, `why` says what ended
/// the work.
Evaluation evaluate(protocol::Evaluate task, const EvaluateControl &control, std::string &why) {
  std::vector<StepIndex> &crashed = task.request.crashedSteps;
  while (true) {
    std::optional<Evaluation> result;
    const Ending ending = call(task, task.request, control, [&](std::string_view payload) {
      result = session::decodeEvaluation(payload);
    });
    if (result)
      return std::move(*result);
    if (ending.outcome.status != Status::Crashed || ending.progress.step == kNever ||
        crashed.size() == kMostCrashes) {
      why = ending.why();
      return {};
    }
    crashed.push_back(ending.progress.step);
  }
}

CheckResult verdictOf(protocol::Evaluate task, const EvaluateControl &control) {
  std::string why;
  Evaluation evaluation = evaluate(std::move(task), control, why);
  return std::move(evaluation.check).value_or(explain::unchecked(why));
}

} // namespace

void checkAgainstInput(std::string_view original, std::span<const SessionToCheck> sessions,
                       const EvaluationRequest &request, const EvaluateControl &control,
                       const std::function<void(CheckResult)> &done) {
  protocol::Evaluate task{EvaluateKind::CheckEach, {original}, request};
  for (const auto &[session, needed] : sessions) {
    task.sessions.emplace_back(session);
    task.needed.push_back(needed);
  }
  size_t answered = 0;
  const Ending ending = call(std::move(task), request, control, [&](std::string_view payload) {
    if (std::optional<CheckResult> result = session::decodeEvaluation(payload).check;
        result && answered++ < sessions.size())
      done(std::move(*result));
  });
  // The steps that its progress names are not the user's.
  if (answered < sessions.size())
    done(explain::unchecked(Ending{ending.outcome}.why()));
}

RunResult runStep(std::string_view session, EvaluationRequest request,
                  const EvaluateControl &control) {
  RunResult undecided{.step = request.step == kNever ? 0 : request.step};
  Evaluation evaluation =
      evaluate({EvaluateKind::Run, {session}, std::move(request)}, control, undecided.message);
  return evaluation.runs.empty() ? undecided : std::move(evaluation.runs.front());
}

CheckResult checkSession(std::string_view session, EvaluationRequest request,
                         const EvaluateControl &control) {
  return verdictOf({EvaluateKind::Check, {session}, std::move(request)}, control);
}

CheckResult compareSessions(std::string_view reference, std::string_view session,
                            EvaluationRequest request, const EvaluateControl &control) {
  request.referenceStep = kNever;
  return verdictOf({EvaluateKind::Compare, {reference, session}, std::move(request)}, control);
}

Playback play(std::string_view session, const PlayRequest &request, EvaluationRequest limits,
              const EvaluateControl &control) {
  limits.seconds = limits.seconds > 0 ? std::min(limits.seconds, kPlaySeconds) : kPlaySeconds;
  std::optional<Playback> playback;
  const Ending ending =
      call(protocol::Play{session, request, limits}, limits, control,
           [&](std::string_view payload) { playback = session::decodePlayback(payload); });
  return playback ? std::move(*playback) : Playback{.request = request, .message = ending.why()};
}

} // namespace irscope::client
