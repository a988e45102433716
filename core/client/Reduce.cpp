#include "client/Reduce.h"

#include "client/Evaluate.h"
#include "client/Files.h"
#include "client/Record.h"
#include "explain/passes/Failure.h"

#include "client/Overrides.h"
#include "client/ReductionCases.h"
#include "session/Reader.h"
#include "support/Text.h"
#include "trace/Snapshot.h"

namespace irscope::client {
namespace {

using explain::BugReport;

constexpr double kSecondsToConfirm = 60;

uint32_t opsOf(const Snapshot &ir) {
  uint32_t count = 0;
  ir.walk(OpId::Root, [&](OpId) { return ++count != 0; });
  return count;
}

protocol::Reduce reductionFor(std::string_view session, const Recording &recording,
                              const WorkerOptions &worker, const ReduceOptions &options) {
  if (!recording.hasMlirInput())
    throw UserError("irscope cannot run this session's passes again, so it cannot reduce it");
  requireNoOverrides(recording.origin, "a reduced case");
  if (recording.ending().status == Status::Limit && recording.ending().cycle.empty())
    throw UserError("the run was stopped before it ended, so there is no failure to reduce");
  if (!recording.succeeded())
    return reductionOf(recording);
  const EvaluationRequest &request = options.evaluation;
  const auto progress = [&](const std::string &activity) {
    if (options.onProgress)
      options.onProgress(explain::lookingForGuiltyStep(activity));
  };
  const CheckResult check = checkSession(session, request, {worker, progress, options.stop});
  if (check.verdict != CheckVerdict::Differs)
    throw UserError(concat("there is nothing to reduce: the pipeline succeeded, and ",
                           check.verdict == CheckVerdict::Same ? "no result is wrong. "
                                                               : "no wrong result was found. ",
                           check.explanation));
  return reductionOf(recording, check, request);
}

/// Runs the report's file in a process of its own, as its reader will, and notes what happens.
bool confirm(BugReport &report, WorkerOptions worker, const std::stop_token &stop) {
  RecordRequest request = requestLike(report.origin);
  request.origin.inputName = "reduced.mlir";
  request.origin.input = report.file();
  request.origin.pipeline = report.reduced.pipeline;
  worker.limits.seconds = kSecondsToConfirm;
  const RecordResult run = record(request, worker, {.stop = stop});
  if (run.error)
    return false;
  if (report.symptom.kind != Symptom::Kind::WrongResult) {
    if (!shows(run.outcome, report.symptom))
      return false;
    const explain::Headline failure = explain::failureOf(session::readSession(run.session));
    report.observation = concat(failure.title.text(), ": ", failure.detail.text());
    report.stack = run.outcome.stack;
    return true;
  }
  EvaluationRequest evaluation = requestFor(report.call);
  evaluation.seconds = kSecondsToConfirm;

  const CheckResult check = checkSession(run.session, evaluation, {.worker = worker, .stop = stop});
  if (!shows(check, report.symptom, report.call))
    return false;
  report.observation = check.explanation;
  return true;
}

} // namespace

BugReport reduce(std::string_view session, const Recording &recording, const WorkerOptions &worker,
                 const ReduceOptions &options) {
  protocol::Reduce task = reductionFor(session, recording, worker, options);
  BugReport report{.origin = task.origin,
                   .symptom = task.symptom,
                   .call = task.call,
                   .originalOps = opsOf(Snapshot(recording.trace, 0))};
  report.ops = report.originalOps;
  // Its reader needs the plugins that the trials had.
  report.origin.dialectPlugins = worker.dialectPlugins;
  report.origin.passPlugins = worker.passPlugins;
  report.origin.optTool = std::filesystem::path(worker.compiler).filename();
  std::vector<BugReport> smaller;
  const protocol::Send take = protocol::receiverOf(
      [&](const protocol::SmallerCase &found) {
        report.reduced = found.reduced;
        report.ops = found.ops;
        smaller.push_back(report);
        if (options.onSmaller)
          options.onSmaller(report);
      },
      [&](const protocol::Progress &progress) {
        report.trials = progress.trials;
        if (options.onProgress)
          options.onProgress(report.progress(progress.activity));
      });
  WorkerOptions limited = worker;
  limited.limits.seconds = options.budgetSeconds;
  protocol::Finished end =
      callWorker({limited, std::move(task)}, {.onReply = take, .stop = options.stop});
  if (end.error)
    throw UserError(end.error->text());
  if (smaller.empty()) {
    requireNoDenial({.status = Status::Failed, .denial = end.outcome.denial});
    throw UserError(explain::whyNotReduced(end.outcome));
  }
  if (options.onProgress)
    options.onProgress(std::string(explain::kConfirmingReduction));
  // A crash on freed memory may depend on the process, so this goes back ever further.
  for (size_t back = 1; back <= smaller.size() && !options.stop.stop_requested(); back *= 2)
    if (BugReport &each = smaller[smaller.size() - back]; confirm(each, worker, options.stop)) {
      each.trials = report.trials;
      report = std::move(each);
      break;
    }
  report.isComplete = end.outcome.status == Status::Ok;
  if (end.outcome.status == Status::Crashed)
    report.reducerCrash = end.outcome.message;
  return report;
}

} // namespace irscope::client
