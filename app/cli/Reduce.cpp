#include "client/Reduce.h"

#include "cli/Runs.h"
#include "cli/StopSignals.h"

#include <QElapsedTimer>

namespace irscope::cli {
namespace {

struct ReduceOptions : EvaluationOptions {
  void declare(CLI::App &command) override {
    EvaluationOptions::declare(command);
    command.add_option("-o,--output", output, "The .mlir file to write")->required();
    command.add_flag("--markdown", markdown, "Also print a report for a bug tracker")
        ->excludes("--json");
    addSeconds(command, "--budget", budget, "Keep the best after this long; 0 for never");
  }

  std::string output;
  bool markdown = false;
  double budget = client::ReduceOptions().budgetSeconds;
};

constexpr int kMillisecondsBetweenSaves = 1000;

Json bugReportJson(const explain::BugReport &report) {
  constexpr std::array kKinds = {"", "error", "crash", "wrong-result", "cycle"};
  return {{"kind", kKinds.at(static_cast<size_t>(report.symptom.kind))},
          {"explanation", report.title()},
          {"pipeline", report.reduced.pipeline},
          {"ops", report.ops},
          {"original_ops", report.originalOps},
          {"trials", report.trials},
          {"complete", report.isComplete},
          {"confirmed", !report.observation.empty()}};
}

Exit reduce(const ReduceOptions &options) {
  const Session session = loadSession(options.file, options);
  checkOutput(options.output, {options.file, session.recording.origin.inputName});
  client::checkWritable(options.output, "// RUN: ");
  const bool isToFile = options.output != "-";

  const StopSignals stopSignals;
  QElapsedTimer sinceSave;
  // Even a kill then leaves a case. A pipe or a device would get them all.
  const auto save = [&](const explain::BugReport &report) {
    std::error_code absent;
    if (isToFile && !std::filesystem::is_other(options.output, absent) &&
        (!sinceSave.isValid() || sinceSave.hasExpired(kMillisecondsBetweenSaves))) {
      client::writeFile(options.output, report.file());
      sinceSave.start();
    }
  };
  const explain::BugReport report = [&] {
    const ProgressLine line;
    return client::reduce(session.bytes, session.recording, options.worker,
                          {options.budget, options.evaluation,
                           [&](const std::string &text) { line.show(text); }, save,
                           stopSignals.token()});
  }();
  client::writeFile(options.output, report.file());
  if (!isToFile)
    warn(report.summary());
  else if (options.json)
    printJson(bugReportJson(report));
  else
    printLine(options.markdown ? report.markdown()
                               : report.title() + (report.title().ends_with('.') ? "\n" : ".\n") +
                                     report.summary());
  return stopSignals.token().stop_requested() ? Exit::Aborted : Exit::Success;
}

} // namespace

Command reduceCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand(
                       "reduce", "Shrink a crash, an error or a wrong result to a small test"),
                   reduce);
}

} // namespace irscope::cli
