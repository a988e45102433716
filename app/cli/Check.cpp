#include "cli/Runs.h"
#include "trace/Text.h"

namespace irscope::cli {
namespace {

Json verdictJson(const CheckResult &check, const Trace &trace) {
  const auto runOrNull = [](const std::optional<RunResult> &run) {
    return run ? jsonOf(*run) : Json();
  };
  Json json{{"verdict", nameOf(check.verdict)},
            {"explanation", check.explanation},
            {"method", check.method},
            {"same_through", orNull(check.sameThrough)},
            {"step", orNull(check.guilty)},
            {"pass", nullptr},
            {"name", nullptr},
            {"difference", nullptr},
            {"before", runOrNull(check.before)},
            {"after", runOrNull(check.after)},
            {"faults", jsonOf(check.faults)},
            {"input_faults", check.inputFaults},
            {"proves_little", check.provesLittle},
            {"side_effects", check.sideEffects}};
  if (check.guilty) {
    const StepRow &step = trace.step(*check.guilty);
    json["pass"] = trace.text(trace.pass(step.pass).name);
    json["name"] = trace.text(step.name);
  }
  if (const std::optional<Discrepancy> &found = check.discrepancy)
    json["difference"] = {
        {"where", found->where}, {"before", found->before}, {"after", found->after}};
  return json;
}

} // namespace

Exit check(const Arguments &arguments) {
  const Session session = loadSession(arguments.file, arguments);
  const Trace &trace = session.recording.trace;
  EvaluationRequest request = evaluationRequestFor(arguments, EvaluationRequest().seconds);
  request.referenceStep = checkedStep(trace, arguments.from.value_or(0));
  request.step = arguments.to ? checkedStep(trace, arguments.to) : kNever;
  const std::optional<CheckResult> &saved = session.recording.evaluation.check;
  const bool replays = saved && !jobs::hasEvaluator() && request.usesDefaultInputs() &&
                       !arguments.from && !arguments.to;
  if (replays)
    warn("there is no evaluator; this check was saved in the session");
  const CheckResult result =
      replays ? *saved : jobs::checkSession(session.bytes, request, ProgressLine().control());
  saveResults(arguments, session, {result});
  if (arguments.json)
    printJson(verdictJson(result, trace));
  else
    printLine(concat(nameOf(result.verdict), ": ", result.explanation));
  return result.verdict == CheckVerdict::Same      ? Exit::Success
         : result.verdict == CheckVerdict::Differs ? Exit::Wrong
                                                   : Exit::Undecided;
}

} // namespace irscope::cli
