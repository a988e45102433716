#include "explain/exports/BugReport.h"

#include "explain/Sentence.h"
#include "explain/exports/TestCases.h"
#include "input/PassList.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <ranges>

namespace irscope::explain {
namespace {

constexpr size_t kLongestComment = 200;
constexpr size_t kMostFrames = 16;

/// One line, in which lit and FileCheck find no directive.
std::string commentOf(std::string_view text) {
  std::string line(text.substr(0, std::min(text.find_first_of("\r\n"), kLongestComment)));
  for (size_t at = 0; (at = line.find(':', at + 1)) != std::string::npos;)
    if (std::isupper(static_cast<unsigned char>(line[at - 1])))
      line.insert(at++, " ");
  return concat("// ", line, '\n');
}

std::string fenced(std::string_view language, std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos)
    fence += '`';
  return concat(fence, language, '\n', text, text.ends_with('\n') ? "" : "\n", fence, "\n\n");
}

std::string checkFlagsOf(const EntryCall &call) {
  std::string flags;
  if (call.function != "main")
    flags += concat(" --entry ", shellWord(call.function, false));
  for (const std::string &argument : call.arguments)
    flags += concat(" --arg ", shellWord(argument, false));
  return call.seed ? concat(flags, " --seed ", call.seed) : flags;
}

std::string commandOf(const BugReport &report, std::string_view file, bool isForLit) {
  return concat(toolOf(report.origin, isForLit), ' ', file, flagsOf(report.origin, isForLit),
                " --pass-pipeline=", shellWord(report.reduced.pipeline, isForLit));
}

} // namespace

std::string BugReport::title() const {
  const std::string pass = symptom.pass.empty() ? "The pipeline" : symptom.pass;
  if (symptom.kind == Symptom::Kind::Crash)
    return concat(pass, " crashes");
  if (symptom.kind == Symptom::Kind::Cycle)
    return concat(pass, " never ends, since its rewrites go round in a cycle");
  if (symptom.kind == Symptom::Kind::Error)
    return concat(pass, " fails", symptom.name.empty() ? "" : " on ", symptom.name,
                  symptom.message.empty() ? "" : ": ",
                  symptom.message.substr(0, symptom.message.find('\n')));
  return concat(pass, " miscompiles @", call.function, symptom.name.empty() ? "" : " at ",
                symptom.name,
                symptom.message.empty() ? "" : concat(", causing a fault (", symptom.message, ')'));
}

std::string lookingForGuiltyStep(std::string_view activity) {
  return concat("Looking for the guilty step. ", activity);
}

std::string whyNotReduced(const Outcome &end) {
  if (end.status == Status::Ok)
    return "the failure does not happen when the passes are run again. It may need a plugin, or "
           "depend on the state of memory";
  if (end.status == Status::Crashed)
    return concat("the reducer crashed before it had reproduced the failure: ", end.message,
                  end.stack.empty() ? "" : "\n", end.stack);
  return end.cancelled ? "the reducer was stopped before it had reproduced the failure"
                       : "the reducer reached its limit of time or memory before it had reproduced "
                         "the failure; --budget gives more time";
}

std::string BugReport::progress(std::string_view activity) const {
  return concat(activity, ": ", counted(ops, "op"), " after ", counted(trials, "trial"));
}

std::string BugReport::summary() const {
  const auto passesIn = [](const std::string &pipeline) {
    return counted(input::listPasses(pipeline).value_or(input::PassList()).size(), "pass",
                   "passes");
  };
  return concat("Reduced from ", counted(originalOps, "op"), " and ", passesIn(origin.pipeline),
                " to ", counted(ops, "op"), " and ", passesIn(reduced.pipeline), ", in ",
                counted(trials, "trial"), '.',
                isComplete ? ""
                : reducerCrash.empty()
                    ? " The search was cut short, so there may be a smaller case."
                    : concat(" The reducer then crashed, so there may be a smaller case: ",
                             reducerCrash, '.'),
                isComplete && observation.empty()
                    ? " It happened in the trials, but not when the file was run on its own."
                    : "");
}

std::string BugReport::file() const {
  return concat("// RUN: ", commandOf(*this, "%s", true), '\n', commentOf(title()), '\n',
                withoutDirectives(reduced.input), reduced.input.ends_with('\n') ? "" : "\n");
}

std::string BugReport::markdown() const {
  std::string text =
      concat("# ", markdownText(title()), "\n\nWith MLIR ", markdownText(origin.mlirVersion),
             " and this `reduced.mlir`:\n\n", fenced("mlir", file()),
             fenced("sh", commandOf(*this, "reduced.mlir", false)));
  if (!observation.empty())
    text += concat(markdownText(observation), "\n\n");
  if (!stack.empty()) {
    const std::vector<std::string_view> frames = linesOf(stack);
    text += fenced("", joined(frames | std::views::take(kMostFrames), "\n"));
  }
  if (symptom.kind == Symptom::Kind::WrongResult)
    text +=
        concat(call.hasUndefinedOutputs
                   ? "The input leaves some outputs undefined, and those were not compared."
                   : "The input is well defined: it runs with no fault.",
               " To run it before and after the pipeline:\n\n",
               fenced("sh", concat("irscope record reduced.mlir --run-line 1 -o reduced.irscope\n"
                                   "irscope check reduced.irscope",
                                   checkFlagsOf(call))));
  return concat(text, markdownText(summary()), '\n');
}

} // namespace irscope::explain
