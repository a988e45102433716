#include "jobs/Reduce.h"

#include "cli/Runs.h"
#include "cli/StopSignals.h"

#include <QElapsedTimer>

namespace irscope::cli {
namespace {

constexpr int kMillisecondsBetweenSaves = 1000;

Json bugReportJson(const explain::BugReport &report) {
  constexpr std::array kKinds = {"", "error", "crash", "wrong-result"};
  return {{"kind", kKinds.at(static_cast<size_t>(report.symptom.kind))},
          {"explanation", report.title()},
          {"pipeline", report.reduced.pipeline},
          {"ops", report.ops},
          {"original_ops", report.originalOps},
          {"trials", report.trials},
          {"complete", report.isComplete},
          {"confirmed", !report.observation.empty()}};
}

} // namespace

Exit reduce(const Arguments &arguments) {
  const Session session = loadRunSession(arguments.file, arguments);
  checkOutput(arguments.output, {arguments.file, session.recording.origin.inputName});
  jobs::checkWritable(arguments.output, "// RUN: ");
  const bool isToFile = arguments.output != "-";

  EvaluationRequest evaluation = arguments.evaluation;
  evaluation.seconds = arguments.evaluationSeconds.value_or(evaluation.seconds);

  const StopSignals stopSignals;
  QElapsedTimer sinceSave;
  // Even a kill then leaves a case. A pipe or a device would get them all.
  const auto save = [&](const explain::BugReport &report) {
    std::error_code absent;
    if (isToFile && !std::filesystem::is_other(arguments.output, absent) &&
        (!sinceSave.isValid() || sinceSave.hasExpired(kMillisecondsBetweenSaves))) {
      jobs::writeFile(arguments.output, report.file());
      sinceSave.start();
    }
  };
  const explain::BugReport report = [&] {
    const ProgressLine line;
    return jobs::reduce(session.bytes, session.recording, arguments.request,
                        {arguments.reduceBudget.value_or(jobs::ReduceOptions().budgetSeconds),
                         evaluation, [&](const std::string &text) { line.show(text); }, save,
                         stopSignals.token()});
  }();
  jobs::writeFile(arguments.output, report.file());
  if (!isToFile)
    warn(report.summary());
  else if (arguments.json)
    printJson(bugReportJson(report));
  else
    printLine(arguments.markdown ? report.markdown()
                                 : report.title() + (report.title().ends_with('.') ? "\n" : ".\n") +
                                       report.summary());
  return stopSignals.token().stop_requested() ? Exit::Aborted : Exit::Success;
}

} // namespace irscope::cli
