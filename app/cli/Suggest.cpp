#include "jobs/Suggest.h"

#include "cli/Runs.h"
#include "cli/StopSignals.h"
#include "input/Strings.h"
#include "trace/Text.h"

namespace irscope::cli {
namespace {

using jobs::Suggestion;

constexpr size_t kMostDiffLines = 24;
constexpr size_t kLongestDiffLine = 200;

jobs::Suggestions search(const Session &session, const Arguments &arguments, bool edits,
                         bool tellsFinds) {
  const StopSignals signalled;
  const ProgressLine line;
  std::set<size_t> told;
  const auto tell = [&](const jobs::Suggestions &soFar) {
    for (const Suggestion &each : soFar.found)
      if (tellsFinds && told.insert(each.id).second) {
        line.show("");
        printLine(concat("Found, to be checked: ", each.gain.change, " (",
                         counted(each.score.totals.copies, "copy", "copies"), ", ",
                         counted(each.score.totals.allocations, "allocation"), ')'));
        std::cout.flush();
      }
  };
  return jobs::suggest(session.recording, session.bytes, arguments.request,
                       {arguments.budget, edits,
                        [&](std::string_view activity) { line.show(activity); }, tell,
                        signalled.token()});
}

Json suggestionJson(const Suggestion &suggestion, bool edits) {
  Json item{{"pipeline", suggestion.pipeline},
            {"explanation", suggestion.gain.text()},
            {"status", nameOf(suggestion.score.status)},
            {"check", nameOf(suggestion.check.verdict)},
            {"check_explanation", suggestion.check.explanation},
            {"side_effects", suggestion.check.sideEffects}};
  item.update(jsonOf(suggestion.score.totals));
  if (edits) {
    item["input"] = orNull(suggestion.input);
    item["diff"] = suggestion.input ? Json(suggestion.diff) : Json();
  }
  return item;
}

void printDiff(const Suggestion &suggestion, size_t number) {
  const std::vector<std::string_view> lines = input::linesOf(suggestion.diff);
  for (const std::string_view line : lines | std::views::take(kMostDiffLines))
    printLine(
        concat("   ", line.substr(0, kLongestDiffLine), line.size() > kLongestDiffLine ? "…" : ""));
  if (lines.size() > kMostDiffLines)
    printLine(concat("   … and ", counted(lines.size() - kMostDiffLines, "more line"),
                     ". `-o FILE --pick ", number, "` writes the edited input."));
}

void print(const jobs::Suggestions &result) {
  std::map<std::string_view, size_t> numbersByDiff;
  size_t number = 0;
  for (const Suggestion &each : result.found) {
    printLine(concat('\n', ++number, ". ", each.gain.text(), "\n   ", each.pipeline, "\n   ",
                     each.check.verdict == CheckVerdict::Same ? "Checked: " : "Not checked: ",
                     each.check.explanation));
    for (const std::string &effect : each.sideEffects)
      printLine(concat("   The program ", effect, '.'));
    if (!each.input)
      continue;
    if (const auto [first, isNew] = numbersByDiff.emplace(each.diff, number); isNew)
      printDiff(each, number);
    else
      printLine(concat("   The edit is that of suggestion ", first->second, '.'));
  }
  if (result.found.empty())
    printLine(concat("No change helped (", counted(result.runs, "run"), ")."));
  for (const jobs::Rejection &each : result.rejected)
    printLine(concat("Dropped: ", each.change, ". ", each.explanation));
  if (!result.obstacle.empty())
    printLine(result.obstacle);
  if (!result.note.empty())
    printLine(result.note);
}

void write(const jobs::Suggestions &result, const Origin &origin, const Arguments &arguments) {
  if (arguments.pick > result.found.size())
    throw UserError(concat("there is no suggestion ", arguments.pick,
                           " to write: the search found ", result.found.size()));
  const Suggestion &picked = result.found[arguments.pick - 1];
  jobs::writeFile(arguments.output, picked.input.value_or(origin.input));
  warn(concat("wrote ", arguments.output, picked.input ? "" : ", which is the input unchanged",
              picked.check.verdict == CheckVerdict::Same ? "" : "; it could not be checked",
              ". Compile it with the pipeline ", picked.pipeline));
}

} // namespace

Exit suggest(const Arguments &arguments) {
  const Session session = loadSession(arguments.file, arguments);
  const Origin &origin = session.recording.origin;
  const bool writes = !arguments.output.empty();
  const bool edits = arguments.edits || writes;
  const bool printsText = !arguments.json && arguments.output != "-";
  if (arguments.json && arguments.output == "-")
    throw UserError("--json and -o - would both write to standard output");
  if (writes) {
    checkOutput(arguments.output, {arguments.file, origin.inputName});
    jobs::checkWritable(arguments.output, origin.input);
  }
  const jobs::Suggestions result = search(session, arguments, edits, printsText);
  if (!result.isComplete)
    warn("not every change was tried to its end; --budget gives more time");
  if (printsText)
    print(result);
  else if (edits && !result.note.empty())
    warn(result.note);
  if (!printsText && !result.obstacle.empty())
    warn(result.obstacle);
  if (arguments.json) {
    Json all = Json::array();
    for (const Suggestion &each : result.found)
      all.push_back(suggestionJson(each, edits));
    printJson(all);
  }
  if (writes)
    write(result, origin, arguments);
  return Exit::Success;
}

} // namespace irscope::cli
