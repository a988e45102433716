#include "suggest/Suggest.h"

#include "cli/Runs.h"
#include "cli/StopSignals.h"
#include "client/Profile.h"
#include "explain/passes/RunTime.h"
#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::cli {
namespace {

struct SuggestOptions : QueryOptions {
  void declare(CLI::App &command) override {
    QueryOptions::declare(command);
    command.add_flag("--edits", edits, "Also try edits to the input");
    auto *edited = command.add_option("-o,--output", output,
                                      "Write the input of the best suggestion; implies --edits");
    addCount(command, "--pick", pick, "Write that of suggestion N, from 1")->needs(edited);
    command.add_flag("--time", times, "Time each suggestion against the original, as native code");
    addSeconds(command, "--budget", budget, "Stop trying after this long", 0.001);
    addWorkerOptions(command, worker);
  }

  bool edits = false;
  bool times = false;
  std::string output;
  uint32_t pick = 1;
  double budget = suggest::SuggestOptions().budgetSeconds;
};

using suggest::Suggestion;

constexpr size_t kMostDiffLines = 24;
constexpr size_t kLongestDiffLine = 200;

suggest::Suggestions search(const Session &session, const SuggestOptions &options, bool edits,
                            bool tellsFinds) {
  const StopSignals signalled;
  const ProgressLine line;
  std::set<size_t> told;
  const auto tell = [&](const suggest::Suggestions &soFar) {
    for (const Suggestion &each : soFar.found)
      if (tellsFinds && told.insert(each.id).second) {
        line.show("");
        printLine(concat("Found, to be checked: ", each.gain.change, " (",
                         counted(each.score.totals.copies, "copy", "copies"), ", ",
                         counted(each.score.totals.allocations, "allocation"), ')'));
        std::cout.flush();
      }
  };
  return suggest::suggest(session.recording, session.bytes, options.worker,
                          {options.budget, edits, edits || tellsFinds,
                           [&](std::string_view activity) { line.show(activity); }, tell,
                           signalled.token()});
}

/// How one suggestion's result runs beside the original's.
struct Timing {
  std::optional<std::pair<RunTime, RunTime>> times;
  std::string text;
};

std::vector<Timing> timingsOf(const suggest::Suggestions &result, const Session &session,
                              const SuggestOptions &options) {
  std::vector<Timing> timings(result.found.size());
  if (!options.times)
    return timings;
  const Trace &trace = session.recording.trace;
  const uint32_t copies = analysis::totalsOf({trace, trace.stepCount()}).copies;
  std::optional<RunTime> original;
  for (size_t index = 0; index < timings.size(); ++index)
    try {
      if (!original)
        original = client::runTimeOf(
            {.session = std::string_view(session.bytes.get()), .findsShares = false},
            options.worker);
      const Suggestion &each = result.found[index];
      const RunTime changed = suggest::runTimeOf(each, session.recording.origin, options.worker);
      timings[index] = {
          std::pair(*original, changed),
          explain::compareTimes(*original, changed, each.score.totals.copies < copies)};
    } catch (const UserError &error) {
      timings[index].text = concat("Not timed: ", error.what());
    }
  return timings;
}

Json jsonOf(const Timing &timing) {
  if (!timing.times)
    return {};
  const auto &[original, changed] = *timing.times;
  return {{"seconds", changed.seconds},
          {"spread", changed.spread},
          {"original_seconds", original.seconds},
          {"original_spread", original.spread},
          {"explanation", timing.text}};
}

Json suggestionJson(const Suggestion &suggestion, bool edits) {
  Json item{{"pipeline", suggestion.pipeline},
            {"explanation", suggestion.gain.text()},
            {"status", nameOf(suggestion.score.status)},
            {"check", nameOf(suggestion.check.verdict)},
            {"check_explanation", suggestion.check.explanation},
            {"side_effects", suggestion.check.sideEffects}};
  const Json totals = cli::jsonOf(suggestion.score.totals);
  for (const Json fields = cli::jsonOf(analysis::Totals()); const auto &field : fields.items())
    item[field.key()] = totals.is_null() ? Json() : totals[field.key()];
  if (edits) {
    item["schedule"] = suggestion.schedule.empty() ? Json() : Json(suggestion.schedule);
    item["input"] = orNull(suggestion.input);
    item["diff"] = suggestion.input ? Json(suggestion.diff) : Json();
  }
  return item;
}

void printDiff(const Suggestion &suggestion, size_t number) {
  const std::vector<std::string_view> lines = linesOf(suggestion.diff);
  for (const std::string_view line : lines | std::views::take(kMostDiffLines))
    printLine(
        concat("   ", line.substr(0, kLongestDiffLine), line.size() > kLongestDiffLine ? "…" : ""));
  if (lines.size() > kMostDiffLines)
    printLine(concat("   … and ", counted(lines.size() - kMostDiffLines, "more line"),
                     ". `-o FILE --pick ", number, "` writes the edited input."));
}

void print(const suggest::Suggestions &result, const std::vector<Timing> &timings) {
  std::map<std::string_view, size_t> numbersByDiff;
  size_t number = 0;
  for (const Suggestion &each : result.found) {
    printLine(concat('\n', ++number, ". ", each.gain.text(), "\n   ", each.pipeline, "\n   ",
                     each.check.verdict == CheckVerdict::Same ? "Checked: " : "Not checked: ",
                     each.check.explanation));
    for (const std::string &effect : each.sideEffects)
      printLine(concat("   The program ", effect, '.'));
    if (const std::string &timing = timings[number - 1].text; !timing.empty())
      printLine("   " + timing);
    if (!each.schedule.empty())
      printLine(concat("   `-o FILE --pick ", number, "` writes its schedule."));
    if (!each.input)
      continue;
    if (const auto [first, isNew] = numbersByDiff.emplace(each.diff, number); isNew)
      printDiff(each, number);
    else
      printLine(concat("   The edit is that of suggestion ", first->second, '.'));
  }
  if (result.found.empty())
    printLine(concat("No change helped (", counted(result.runs, "run"), ")."));
  for (const suggest::Rejection &each : result.rejected)
    printLine(concat("Dropped: ", each.change, ". ", each.explanation));
  if (!result.obstacle.empty())
    printLine(result.obstacle);
  if (!result.note.empty())
    printLine(result.note);
}

std::string schedulePathFor(const SuggestOptions &options) {
  return std::filesystem::path(options.output).replace_extension(".schedule.mlir");
}

/// Has the picked pipeline name the schedule where `-o` writes it.
void renameSchedule(suggest::Suggestions &result, const SuggestOptions &options) {
  if (options.pick > result.found.size() || result.found[options.pick - 1].schedule.empty())
    return;
  std::string &pipeline = result.found[options.pick - 1].pipeline;
  const std::string path = schedulePathFor(options);
  const bool isPlain = path.find_first_of(" ,{}()=") == std::string::npos;
  pipeline.replace(pipeline.find(protocol::kSuggestedSchedule), protocol::kSuggestedSchedule.size(),
                   isPlain ? path : concat('"', path, '"'));
}

void write(const suggest::Suggestions &result, const Origin &origin,
           const SuggestOptions &options) {
  if (options.pick > result.found.size())
    throw UserError(concat("there is no suggestion ", options.pick, " to write: the search found ",
                           result.found.size()));
  const Suggestion &picked = result.found[options.pick - 1];
  if (!picked.schedule.empty()) {
    if (options.output == "-")
      throw UserError("the suggestion has a schedule too, so -o needs the name of a file");
    checkOutput(schedulePathFor(options), {options.file, origin.inputName});
    client::checkWritable(schedulePathFor(options), picked.schedule);
    client::writeFile(schedulePathFor(options), picked.schedule);
  }
  client::writeFile(options.output, picked.input.value_or(origin.input));
  warn(concat("wrote ", options.output, picked.input ? "" : ", which is the input unchanged",
              picked.schedule.empty() ? "" : ", and " + schedulePathFor(options),
              picked.check.verdict == CheckVerdict::Same ? "" : "; it could not be checked",
              ". Compile it with the pipeline ", picked.pipeline));
}

Exit findSuggestions(const SuggestOptions &options) {
  const Session session = loadSession(options.file, options);
  const Origin &origin = session.recording.origin;
  const bool writes = !options.output.empty();
  const bool edits = options.edits || writes;
  const bool printsText = !options.json && options.output != "-";
  if (options.json && options.output == "-")
    throw UserError("--json and -o - would both write to standard output");
  if (writes) {
    checkOutput(options.output, {options.file, origin.inputName});
    client::checkWritable(options.output, origin.input);
  }
  suggest::Suggestions result = search(session, options, edits, printsText);
  const std::vector<Timing> timings = timingsOf(result, session, options);
  if (writes)
    renameSchedule(result, options);
  if (!result.isComplete)
    warn("not every change was tried to its end; --budget gives more time");
  if (printsText)
    print(result, timings);
  else if (!result.note.empty() && (edits || contains(result.note, "schedule")))
    warn(result.note);
  if (!printsText && !result.obstacle.empty())
    warn(result.obstacle);
  if (options.json) {
    Json all = Json::array();
    for (size_t index = 0; index < timings.size(); ++index) {
      all.push_back(suggestionJson(result.found[index], edits));
      if (options.times)
        all.back()["time"] = jsonOf(timings[index]);
    }
    printJson(all);
  }
  if (writes)
    write(result, origin, options);
  return Exit::Success;
}

} // namespace

Command suggestCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("suggest", "Run changes, and list those that help"),
                   findSuggestions);
}

} // namespace irscope::cli
