#include "cli/Runs.h"
#include "client/Overrides.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::cli {
namespace {

struct CheckOptions : EvaluationOptions {
  void declare(CLI::App &command) override {
    EvaluationOptions::declare(command);
    command.add_option("--from", from, "Compare with this step, not with the input")
        ->type_name("N");
    command.add_option("--to", to, "Check this step, not the last")->type_name("N");
    addOrdinaryArguments(command);
    command
        .add_option("--reproducer", reproducer,
                    "If the results differ, write a program that shows it under mlir-runner")
        ->type_name("FILE");
    addOutput(command);
  }

  std::optional<StepIndex> from;
  std::optional<StepIndex> to;
  std::string reproducer;
};

Json verdictJson(const CheckResult &check, const Trace &trace) {
  const auto runOrNull = [](const std::optional<RunResult> &run) {
    return run ? jsonOf(*run) : Json();
  };
  Json json{{"verdict", nameOf(check.verdict)},
            {"explanation", check.explanation},
            {"method", check.method},
            {"same_from", orNull(check.sameFrom)},
            {"same_through", orNull(check.sameThrough)},
            {"condition", conditionOf(check)},
            {"arguments_tried", check.argumentsTried},
            {"confirmed", orNull(check.confirmed)},
            {"cause", nullptr},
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
    json["pass"] = passName(trace, *check.guilty);
    json["name"] = trace.text(trace.step(*check.guilty).name);
  }
  if (check.cause)
    json["cause"] = {{"step", *check.cause},
                     {"pass", passName(trace, *check.cause)},
                     {"name", trace.text(trace.step(*check.cause).name)}};
  if (const std::optional<Discrepancy> &found = check.discrepancy)
    json["difference"] = {
        {"where", found->where}, {"before", found->before}, {"after", found->after}};
  return json;
}

Exit check(const CheckOptions &options) {
  const Session session = loadSession(options.file, options);
  const Trace &trace = session.recording.trace;
  EvaluationRequest request = options.request();
  request.referenceStep = checkedStep(trace, options.from.value_or(0));
  request.step = options.to ? checkedStep(trace, options.to) : kNever;
  const std::optional<CheckResult> &saved = session.recording.evaluation.check;
  const bool replays =
      saved && !client::hasWorker() && request.usesDefaultInputs() && !options.from && !options.to;
  if (replays)
    warn("there is no worker; this check was saved in the session");
  request.writesReproducer = !options.reproducer.empty();
  if (request.writesReproducer) {
    checkOutput(options.reproducer, {options.file, session.recording.origin.inputName});
    client::checkWritable(options.reproducer, "// ");
  }
  CheckResult result = replays ? *saved
                               : client::checkAndConfirm(session.bytes, session.recording, request,
                                                         ProgressLine().control(options.worker));
  if (!result.reproducer.empty())
    client::writeFile(options.reproducer, std::exchange(result.reproducer, {}));
  else if (request.writesReproducer)
    warn(concat("no reproducer was written: ", result.verdict == CheckVerdict::Differs
                                                   ? result.obstacle
                                                   : "no run showed a difference"));
  options.saveResults(session, {result});
  if (options.json)
    printJson(verdictJson(result, trace));
  else
    printLine(concat(nameOf(result.verdict), ": ", result.explanation));
  return result.verdict == CheckVerdict::Same      ? Exit::Success
         : result.verdict == CheckVerdict::Differs ? Exit::Wrong
                                                   : Exit::Undecided;
}

} // namespace

Command checkCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("check", "Tell whether the result behaves as the input does"), check);
}

} // namespace irscope::cli
