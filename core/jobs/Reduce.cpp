#include "jobs/Reduce.h"

#include "explain/Failure.h"
#include "jobs/EvaluateJob.h"
#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "jobs/ReducerJob.h"
#include "session/Reader.h"
#include "trace/Snapshot.h"
#include "trace/Text.h"
#include "tuning/Reduction.h"

namespace irscope::jobs {
namespace {

using explain::BugReport;

constexpr double kSecondsToConfirm = 60;

uint32_t opsOf(const Snapshot &ir) {
  uint32_t count = 0;
  ir.walk(OpId::Root, [&](OpId) { return ++count != 0; });
  return count;
}

TrialOrder orderFor(std::string_view session, const Recording &recording, const Request &own,
                    const ReduceOptions &options) {
  if (!recording.hasMlirInput())
    throw UserError("irscope cannot run this session's passes again, so it cannot reduce it");
  if (recording.ending().status == Status::Limit)
    throw UserError("the run was stopped before it ended, so there is no failure to reduce");
  if (!recording.succeeded())
    return tuning::orderToReduce(recording);
  EvaluationRequest request = options.evaluation;
  request.dialectPlugins = own.origin.dialectPlugins;
  const auto progress = [&](const EvaluationProgress &each) {
    if (options.onProgress)
      options.onProgress(concat("Looking for the guilty step. ", each.activity));
  };
  const CheckResult check = checkSession(session, request, {progress, options.stop});
  if (check.verdict != CheckVerdict::Differs)
    throw UserError(concat("there is nothing to reduce: the pipeline succeeded, and ",
                           check.verdict == CheckVerdict::Same ? "no result is wrong. "
                                                               : "no wrong result was found. ",
                           check.explanation));
  return tuning::orderToReduce(recording, check, request);
}

/// Runs the report's file in a process of its own, as its reader will, and notes what happens.
bool confirm(BugReport &report, Request request, const std::stop_token &stop) {
  request.origin.inputName = "reduced.mlir";
  request.origin.input = report.file();
  request.origin.pipeline = report.reduced.pipeline;
  request.limits.seconds = kSecondsToConfirm;
  const RecordResult run = record(request, {}, stop);
  if (run.error)
    return false;
  if (report.symptom.kind != Symptom::Kind::WrongResult) {
    if (!tuning::shows(run.outcome, report.symptom))
      return false;
    const explain::Headline failure = explain::failureOf(session::readSession(run.session));
    report.observation = concat(failure.title.text(), ": ", failure.detail.text());
    report.stack = run.outcome.stack;
    return true;
  }
  EvaluationRequest evaluation = tuning::requestFor(report.entrance);
  evaluation.seconds = kSecondsToConfirm;
  evaluation.dialectPlugins = request.origin.dialectPlugins;
  const CheckResult check = checkSession(run.session, evaluation, {.stop = stop});
  if (!tuning::shows(check, report.symptom, report.entrance))
    return false;
  report.observation = check.explanation;
  return true;
}

} // namespace

BugReport reduce(std::string_view session, const Recording &recording, const Request &own,
                 const ReduceOptions &options) {
  TrialOrder order = orderFor(session, recording, own, options);
  const Request request = requestLike(recording.origin, own);
  BugReport report{.origin = request.origin,
                   .symptom = order.symptom,
                   .entrance = order.entrance,
                   .originalOps = opsOf(Snapshot(recording.trace, 0))};
  report.origin.input = {};
  std::vector<BugReport> smaller;
  const auto take = [&](const TrialReport &news) {
    report.trials = news.trials;
    if (!news.reduced.pipeline.empty()) {
      report.reduced = news.reduced;
      report.ops = news.ops;
      smaller.push_back(report);
      if (options.onSmaller)
        options.onSmaller(report);
    }
    if (options.onProgress)
      options.onProgress(concat(news.activity, ": ",
                                counted(smaller.empty() ? report.originalOps : report.ops, "op"),
                                " after ", counted(news.trials, "trial")));
  };
  const bool isComplete =
      runTrials(std::move(order), own, {take, options.budgetSeconds, options.stop});
  if (smaller.empty())
    throw UserError(isComplete ? "it does not happen when the passes are run again. It may need "
                                 "a plugin, or depend on the state of memory"
                               : "it was stopped before it had happened again");
  if (options.onProgress)
    options.onProgress("Confirming it");
  // A crash on freed memory may depend on the process, so this goes back ever further.
  for (size_t back = 1; back <= smaller.size() && !options.stop.stop_requested(); back *= 2)
    if (BugReport &each = smaller[smaller.size() - back]; confirm(each, request, options.stop)) {
      each.trials = report.trials;
      report = std::move(each);
      break;
    }
  report.isComplete = isComplete;
  return report;
}

} // namespace irscope::jobs
