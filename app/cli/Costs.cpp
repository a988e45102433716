// The commands about what a run costs.

#include "cli/Runs.h"
#include "explain/findings/Findings.h"
#include "explain/provenance/Compare.h"
#include "support/Text.h"
#include "trace/Inference.h"

#include <future>

namespace irscope::cli {
namespace {

struct CompareOptions : EvaluationOptions {
  void declare(CLI::App &command) override {
    evaluation.seconds = 30;
    EvaluationOptions::declare(command);
    addOrdinaryArguments(command);
    command.add_option("OTHER", second, "The session to compare it with")->required();
    command.add_flag("--fail-on-regression", failOnRegression,
                     "Exit with 5 if OTHER computes something else, has a new unsafe finding, or "
                     "has more copies, allocations or peak memory");
  }

  std::string second;
  bool failOnRegression = false;
};

using namespace analysis;
using namespace explain;

Json differenceJson(const Difference &difference, const Headline &words) {
  const auto side = [&](size_t index) {
    return exists(difference.op.at(index)) || difference.step.at(index)
               ? Json{{"step", difference.step.at(index)}, {"op", difference.op.at(index)}}
               : Json();
  };
  return {{"kind", difference.kind},
          {"function", difference.function},
          {"a", side(0)},
          {"b", side(1)},
          {"explanation", concat(words.title.text(), ' ', words.detail.text())}};
}

CheckResult compareResults(const Session &a, const Session &b, const CompareOptions &options) {

  if (!client::hasWorker())
    return {.explanation = "Running them needs the package irscope-recorder."};
  EvaluationRequest request = options.request();
  request.mostElements = 0;
  return client::compareSessions(a.bytes, b.bytes, request, ProgressLine().control(options.worker));
}

Exit memory(const StepQueryOptions &options) {
  const Recording recording = load(options.file, options);
  const Trace &trace = recording.trace;
  const Snapshot ir(trace, checkedStep(trace, options.step));
  if (isFromLog(trace) && !totalsOf(ir).areKnown)
    throw UserError(
        concat(options.file,
               " is a log of ops whose dialects irscope lacks, so their memory is not known"));
  Memory memory(ir);
  Json all = Json::array();
  for (const OpId function : ir.functions()) {
    const FunctionMemory own = memory.withCurrentPositions(function);
    if (!options.json)
      printLine(concat(
          '@', ir.symbol(function), ": ", peakText(own.peak, own.leastPeak),
          own.step == ir.step() ? "" : concat(", by step ", own.step, ", before it was lowered")));
    Json buffers = Json::array();
    for (const Lifetime &life : own.lifetimes) {
      buffers.push_back({{"value", trace.valueName(life.value)},
                         {"bytes", orNull(life.bytes.exact())},
                         {"size", life.bytes.asBytes()},
                         {"first", life.first},
                         {"last", life.last},
                         {"at_peak", life.isAtPeak},
                         {"op", trace.value(life.value).op},
                         {"last_op", life.lastUser},
                         {"left_behind", life.isLeftBehind}});
      if (!options.json)
        printLine(concat("  ", trace.valueName(life.value), ": ", life.bytes.asBytes(),
                         ", made by op ", raw(trace.value(life.value).op), ", last used by op ",
                         raw(life.lastUser), life.isLeftBehind ? ", not freed" : "",
                         life.isAtPeak ? ", at the peak" : ""));
    }
    all.push_back({{"function", ir.symbol(function)},
                   {"peak_bytes", orNull(own.peak.exact())},
                   {"peak", textOf(own.peak)},
                   {"buffers", buffers},
                   {"least_peak_bytes", orNull(own.leastPeak.exact())},
                   {"step", own.step}});
  }
  if (options.json)
    printJson(all);
  else
    printLine(kMemoryAssumptions);
  return Exit::Success;
}

Exit compare(const CompareOptions &options) {
  const Session first = loadSession(options.file, options);
  const Session second = loadSession(options.second, options);
  const Recording &a = first.recording;
  const Recording &b = second.recording;
  auto compared = std::async(std::launch::async, [&] {
    return std::pair(Comparison(a.trace, b.trace),
                     a.succeeded() && explain::addsUnsafeFinding(a, b));
  });
  const CheckResult results = compareResults(first, second, options);
  const std::pair<Comparison, bool> found = compared.get();
  const Comparison &comparison = found.first;
  // A run that stopped early has few copies for the wrong reason.
  auto grown = a.succeeded() ? comparison.regressions() : std::vector<std::string_view>();
  if (a.succeeded() && !b.succeeded())
    grown.emplace_back("failures");
  if (found.second)
    grown.emplace_back("unsafe findings");
  if (results.verdict == CheckVerdict::Differs)
    grown.emplace_back("wrong results");
  const auto wordsFor = [&](const Difference &each) {
    return headlineOf(each.side ? b.trace : a.trace, each);
  };
  const auto textFor = [&](const Difference &each) {
    const Headline words = wordsFor(each);
    return concat(words.title.text(), "\n  ", words.detail.text());
  };
  if (options.json) {
    Json only = Json::array();
    for (const Difference &each : comparison.onlyOne)
      only.push_back(differenceJson(each, wordsFor(each)));
    printJson({{"first_difference",
                comparison.first ? differenceJson(*comparison.first, wordsFor(*comparison.first))
                                 : Json()},
               {"a", jsonOf(comparison.totals[0])},
               {"b", jsonOf(comparison.totals[1])},
               {"differences", only},
               {"regressions", grown},
               {"check", nameOf(results.verdict)},
               {"condition", conditionOf(results)},
               {"check_explanation", results.explanation}});
  } else {
    printLine(concat("A: ", options.file, ": ", textOf(comparison.totals[0]),
                     a.succeeded() ? "" : " (unfinished)"));
    printLine(concat("B: ", options.second, ": ", textOf(comparison.totals[1]),
                     b.succeeded() ? "" : " (unfinished)"));
    printLine(concat("Results: ", nameOf(results.verdict), ". ", results.explanation));
    printLine(comparison.first ? concat("\nFirst difference: ", textFor(*comparison.first), '\n')
                               : "\nThe two runs decide alike.");
    for (const Difference &each : comparison.onlyOne)
      printLine(concat('@', each.function, ": ", textFor(each)));
  }
  if (!options.failOnRegression)
    return Exit::Success;
  if (!grown.empty()) {
    warn(concat("regression: B has more ", joined(grown, ", ")));
    return Exit::Regression;
  }
  for (const size_t side : {0, 1})
    if (!comparison.totals.at(side).areKnown && isFromLog(side ? b.trace : a.trace))
      throw UserError(concat(
          side ? options.second : options.file,
          " is a log of ops whose dialects irscope lacks, so a regression cannot be ruled out"));
  return Exit::Success;
}

} // namespace

Command memoryCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("memory", "List the buffer lifetimes and the peak at a step"),
      memory);
}

Command compareCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("compare", "Find where two sessions first decide differently"),
      compare);
}

} // namespace irscope::cli
