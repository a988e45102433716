#include "cli/Runs.h"
#include "support/Text.h"

namespace irscope::cli {
namespace {

struct RunOptions : EvaluationOptions {
  void declare(CLI::App &command) override {
    evaluation.seconds = 30;
    EvaluationOptions::declare(command);
    addStep(command, step);
    addOutput(command);
  }

  std::optional<StepIndex> step;
};

constexpr size_t kElementsShown = 32;

void printValues(std::string_view title, const std::vector<Contents> &values) {
  for (size_t index = 0; index < values.size(); ++index)
    printLine(concat(title, ' ', index, " (", values[index].type,
                     "): ", toText(values[index], kElementsShown)));
}

void print(const RunResult &run) {
  std::cout << printable(run.printed)
            << (run.printed.empty() || run.printed.ends_with('\n') ? "" : "\n");
  printValues("Argument", run.arguments);
  printValues("Result", run.results);
  for (const Fault &fault : run.faults)
    printLine(concat("Fault (", nameOf(fault.kind), "): ", fault.explanation));
  if (run.status == RunStatus::Unknown)
    printLine("Unknown: " + run.message);
  else if (run.status == RunStatus::Ok && !run.message.empty())
    printLine(concat("Ran @", run.entry, " at step ", run.step, ". ", run.message));
  else
    printLine(concat("Ran @", run.entry, " at step ", run.step, ": ",
                     counted(run.allocations, "allocation"), ", ",
                     counted(run.copies, "copy", "copies"), ", a peak of ",
                     counted(run.peakBytes, "byte"), '.'));
}

Exit run(const RunOptions &options) {
  const Session session = loadSession(options.file, options);
  EvaluationRequest request = options.request();
  request.step = checkedStep(session.recording.trace, options.step);
  const RunResult *saved = session.recording.evaluation.runAt(request.step);
  const bool replays = saved && !client::hasWorker() && request.usesDefaultInputs();
  if (replays)
    warn("there is no worker; this run was saved in the session");
  const RunResult result =
      replays ? *saved
              : client::runStep(session.bytes, request, ProgressLine().control(options.worker));
  options.saveResults(session, {.runs = {result}});
  if (options.json)
    printJson(jsonOf(result));
  else
    print(result);
  return result.status == RunStatus::Ok      ? Exit::Success
         : result.status == RunStatus::Fault ? Exit::Wrong
                                             : Exit::Undecided;
}

} // namespace

Command runCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("run", "Run the IR of a step"), run);
}

} // namespace irscope::cli
