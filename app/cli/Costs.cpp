// The commands about what a run costs.

#include "cli/Runs.h"
#include "explain/Compare.h"
#include "trace/Text.h"

namespace irscope::cli {
namespace {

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

CheckResult compareResults(const Session &a, const Session &b, const Arguments &arguments) {
  constexpr double kSeconds = 30;
  if (!jobs::hasEvaluator())
    return {.explanation = "Running them needs the package irscope-recorder."};
  EvaluationRequest request = evaluationRequestFor(arguments, kSeconds);
  request.mostElements = 0;
  return jobs::compareSessions(a.bytes, b.bytes, request, ProgressLine().control());
}

} // namespace

Exit memory(const Arguments &arguments) {
  const Recording recording = loadRun(arguments.file, arguments);
  const Trace &trace = recording.trace;
  const Snapshot ir(trace, checkedStep(trace, arguments.step));
  Memory memory(ir);
  Json all = Json::array();
  for (const OpId function : ir.functions()) {
    const FunctionMemory own = memory.withCurrentPositions(function);
    if (!arguments.json)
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
      if (!arguments.json)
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
  if (arguments.json)
    printJson(all);
  else
    printLine(kMemoryAssumptions);
  return Exit::Success;
}

Exit compare(const Arguments &arguments) {
  const Session first = loadRunSession(arguments.file, arguments);
  const Session second = loadRunSession(arguments.second, arguments);
  const Recording &a = first.recording;
  const Recording &b = second.recording;
  const CheckResult results = compareResults(first, second, arguments);
  const Comparison comparison(a.trace, b.trace);
  // A run that stopped early has few copies for the wrong reason.
  auto grown = a.succeeded() ? comparison.regressions() : std::vector<std::string_view>();
  if (a.succeeded() && !b.succeeded())
    grown.emplace_back("failures");
  const auto wordsFor = [&](const Difference &each) {
    return headlineOf(each.side ? b.trace : a.trace, each);
  };
  const auto textFor = [&](const Difference &each) {
    const Headline words = wordsFor(each);
    return concat(words.title.text(), "\n  ", words.detail.text());
  };
  if (arguments.json) {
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
               {"check_explanation", results.explanation}});
  } else {
    printLine(concat("A: ", arguments.file, ": ", textOf(comparison.totals[0]),
                     a.succeeded() ? "" : " (unfinished)"));
    printLine(concat("B: ", arguments.second, ": ", textOf(comparison.totals[1]),
                     b.succeeded() ? "" : " (unfinished)"));
    printLine(concat("Results: ", nameOf(results.verdict), ". ", results.explanation));
    printLine(comparison.first ? concat("\nFirst difference: ", textFor(*comparison.first), '\n')
                               : "\nThe two runs decide alike.");
    for (const Difference &each : comparison.onlyOne)
      printLine(concat('@', each.function, ": ", textFor(each)));
  }
  if (!arguments.failOnRegression || grown.empty())
    return Exit::Success;
  warn(concat("regression: B has more ", joined(grown, ", ")));
  return Exit::Regression;
}

} // namespace irscope::cli
