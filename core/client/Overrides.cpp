#include "client/Overrides.h"

#include "analysis/stepping/Overrides.h"
#include "explain/stepping/Overrides.h"
#include "session/Reader.h"
#include "support/Text.h"

namespace irscope::client {
namespace {

constexpr size_t kMostExperiments = 4;

/// A run with one step undone, and whether that cures it.
struct Experiment {
  Recording fork;
  bool cures = false;
};

/// Nothing if the overrides cannot be made, or their run cannot be judged.
std::optional<Experiment> tryWith(const Origin &origin, const std::vector<Override> &more,
                                  const EvaluationRequest &request,
                                  const EvaluateControl &control) {
  if (control.stop.stop_requested())
    return std::nullopt;
  try {
    WorkerOptions worker = control.worker;
    worker.limits.seconds = request.seconds;
    const RecordResult run = fork(origin, more, worker, {.stop = control.stop});
    const CheckVerdict verdict = run.outcome.status == Status::Ok
                                     ? checkSession(run.session, request, control).verdict
                                     : CheckVerdict::Unknown;
    if (verdict == CheckVerdict::Unknown)
      return std::nullopt;
    return Experiment{session::readSession(run.session), verdict == CheckVerdict::Same};
  } catch (const UserError &) {
    return std::nullopt;
  }
}

std::optional<Experiment> tryWithout(const Recording &recording,
                                     const std::optional<Override> &change,
                                     const EvaluationRequest &request,
                                     const EvaluateControl &control) {
  if (change && control.onProgress)
    control.onProgress(concat("Trying this: ", explain::describe(*change)));
  return change ? tryWith(recording.origin, {*change}, request, control) : std::nullopt;
}

} // namespace

RecordResult fork(const Origin &origin, const std::vector<Override> &more,
                  const WorkerOptions &worker, const RecordListener &listener) {
  requireMlirInput(origin);
  RecordRequest request = requestLike(origin);
  std::vector<Override> &overrides = request.origin.overrides;
  for (const Override &each : more)
    // To flip a decision twice is to take the override back.
    if (!each.flips() || std::erase_if(overrides, [&](const Override &own) {
                           return own.flips() && own.site == each.site && own.kind != each.kind;
                         }) == 0)
      if (std::ranges::count(overrides, each) == 0)
        overrides.push_back(each);

  RecordResult result = record(request, worker, listener);
  if (result.error)
    throw CannotRunAgain(result.error->text(), origin, worker);
  requireNoDenial(result.outcome);
  for (uint32_t index = 0; index < overrides.size() && !result.outcome.cancelled; ++index)
    if (std::ranges::count(more, overrides[index]) &&
        !std::ranges::count(result.usedOverrides, index))
      throw UserError(explain::whyUnused(overrides[index]));
  return result;
}

CheckResult checkAndConfirm(std::string_view session, const Recording &recording,
                            const EvaluationRequest &request, const EvaluateControl &control) {
  CheckResult check = checkSession(session, request, control);
  const Trace &trace = recording.trace;
  if (!check.guilty || check.firstStep != 0 || check.lastStep != trace.stepCount() ||
      !recording.succeeded() || !recording.hasMlirInput())
    return check;
  EvaluationRequest again = request;
  again.step = kNever;
  again.bisects = again.previews = again.writesReproducer = false;
  // A difference on ordinary arguments is cured if those agree.
  again.ordinaryArguments |= check.condition.empty();

  if (const Rows<OverrideRow> uses = trace.rows<OverrideRow>(); !uses.empty()) {
    Origin plain = recording.origin;
    plain.overrides.clear();
    if (const auto tried = tryWith(plain, {}, again, control); tried && tried->cures) {
      // Only a flipped decision is a step of the run.
      if (const StepIndex next = uses.front().step + 1;
          recording.origin.overrides.size() == 1 && recording.origin.overrides.front().flips() &&
          next <= trace.stepCount() && trace.step(next).subject == uses.front().op)
        check.cause = next;
      check.explanation += explain::blameOverrides(recording);
      return check;
    }
  }
  const std::optional<Experiment> own =
      tryWithout(recording, analysis::skipOf(trace, *check.guilty), again, control);
  if (own) {
    check.confirmed = own->cures;
    check.explanation +=
        explain::describeExperiment(trace, check, *check.guilty, own->fork, own->cures);
    return check;
  }
  const std::vector<StepIndex> suspects = analysis::stepsLeadingTo(trace, *check.guilty);
  for (const StepIndex step : suspects | std::views::take(kMostExperiments)) {
    const bool isDecision = trace.step(step).kind == StepKind::Analysis;
    if (const auto tried = tryWithout(
            recording, isDecision ? analysis::flipOf(trace, step) : analysis::skipOf(trace, step),
            again, control);
        tried && tried->cures) {
      check.cause = step;
      check.explanation += explain::describeExperiment(trace, check, step, tried->fork, true);
      break;
    }
  }
  return check;
}

void requireNoOverrides(const Origin &origin, std::string_view what) {
  if (!origin.overrides.empty())
    throw UserError(explain::whyNotForMlirOpt(what));
}

} // namespace irscope::client
