#include "cli/Runs.h"
#include "trace/Text.h"

namespace irscope::cli {
namespace {

constexpr double kSeconds = 30;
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
  else
    printLine(concat("Ran @", run.entry, " at step ", run.step, ": ",
                     counted(run.allocations, "allocation"), ", ",
                     counted(run.copies, "copy", "copies"), ", a peak of ",
                     counted(run.peakBytes, "byte"), '.'));
}

} // namespace

Exit run(const Arguments &arguments) {
  const Session session = loadSession(arguments.file, arguments);
  EvaluationRequest request = evaluationRequestFor(arguments, kSeconds);
  request.step = checkedStep(session.recording.trace, arguments.step);
  const RunResult *saved = session.recording.evaluation.runAt(request.step);
  const bool replays = saved && !jobs::hasEvaluator() && request.usesDefaultInputs();
  if (replays)
    warn("there is no evaluator; this run was saved in the session");
  const RunResult result =
      replays ? *saved : jobs::runStep(session.bytes, request, ProgressLine().control());
  saveResults(arguments, session, {.runs = {result}});
  if (arguments.json)
    printJson(jsonOf(result));
  else
    print(result);
  return result.status == RunStatus::Ok      ? Exit::Success
         : result.status == RunStatus::Fault ? Exit::Wrong
                                             : Exit::Undecided;
}

} // namespace irscope::cli
