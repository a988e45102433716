#include "suggest/Adjustments.h"

#include "analysis/bufferization/Remedies.h"
#include "analysis/findings/StackGrowth.h"
#include "explain/passes/Repairs.h"
#include "explain/suggestions/Gain.h"
#include "input/ScheduleFiles.h"
#include "protocol/Messages.h"
#include "suggest/edits/Edits.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::suggest {

namespace {

/// The passes that made a copy or an allocation of the result. Those of bufferization and
/// deallocation have their tweaks.
std::set<std::string> costlyPassesOf(const Trace &trace,
                                     const std::vector<analysis::Entry> &ledger) {
  std::set<std::string> passes;
  for (const analysis::Entry &entry : ledger)
    if (const StepIndex made = trace.bornAt(entry.reason.first);
        entry.survives && entry.kind != analysis::EntryKind::Cast && made > 0 &&
        entry.reason.cause != analysis::Cause::Ownership)
      passes.emplace(passName(trace, made));
  passes.erase("one-shot-bufferize");
  passes.erase("canonicalize");
  return passes;
}

Adjustment adjustmentOf(const input::Setting &setting) {
  return {explain::describeSetting(setting.pass, setting.text()),
          [setting](input::PassList &passes) {
            bool isSet = false;
            for (auto &[anchors, pass] : passes)
              // What the user has spelled out is meant.
              if (pass.name == setting.pass && !input::optionOf(pass, setting.key)) {
                input::setOption(pass, setting.key, setting.value);
                isSet = true;
              }
            return isSet;
          }};
}

Adjustment passBeside(const std::string &name, const input::ListedPass &added, bool isAfter) {
  return {concat("run ", added.pass.name, isAfter ? " after " : " before ", name),
          [=](input::PassList &passes) { return insertBeside(passes, name, added, isAfter); }};
}

/// `text` with `added` after the op that begins on `line`.
std::string withLinesAfter(std::string_view text, uint32_t line,
                           const std::vector<std::string> &added) {
  const std::vector<std::string_view> lines = linesOf(text);
  const auto beginsOp = [](std::string_view each) {
    each = trimmed(each);
    return each.starts_with("transform.") || each.starts_with('}') ||
           (each.starts_with('%') && contains(each, "= transform."));
  };
  if (line == 0 || line >= lines.size())
    return {};
  const auto next = std::find_if(lines.begin() + line, lines.end() - 1, beginsOp);
  const std::string_view own = lines[line - 1];
  std::string inserted;
  for (const std::string &each : added)
    inserted += concat(own.substr(0, own.find_first_not_of(" \t")), each, '\n');
  return std::string(text).insert(next->data() - text.data(), inserted);
}

/// One file's edit, from its last line up so that the earlier ones keep their numbers.
std::optional<Adjustment> fusionIn(const ScheduleFile &file, const Trace &trace,
                                   const std::vector<analysis::Entry> &ledger) {
  std::string text = file.text;
  std::vector<std::string> producers;
  for (const Fusion &fusion : fusionsFor(trace, ledger) | std::views::reverse)
    if (trace.text(fusion.after->file) == file.path) {
      text = withLinesAfter(text, fusion.after->line, fusion.lines);
      producers.push_back(trace.valueName(fusion.made));
    }
  if (producers.empty() || text.empty())
    return std::nullopt;
  return Adjustment{
      "edit the schedule to " + explain::describe(explain::EditName::FuseProducer, producers),
      [path = file.path](input::PassList &passes) {
        for (auto &[anchors, pass] : passes) {
          std::vector<std::string> paths = input::listOptionOf(pass, input::kPreloadOption);
          if (const auto own = std::ranges::find(paths, path); own != paths.end()) {
            *own = protocol::kSuggestedSchedule;
            input::setOption(pass, input::kPreloadOption, joined(paths, ","));
            return true;
          }
        }
        return false;
      },
      text};
}

} // namespace

bool insertBeside(input::PassList &passes, std::string_view name, const input::ListedPass &added,
                  bool isAfter) {
  const auto at = std::ranges::find(
      passes, name, [](const input::ListedPass &each) { return std::string_view(each.pass.name); });
  if (at == passes.end())
    return false;
  passes.insert(at + (isAfter ? 1 : 0), added);
  return true;
}

std::vector<Adjustment> adjustmentsFor(
    const Recording &recording,
    const std::function<std::vector<input::Setting>(std::string_view pass)> &settingsOf) {
  if (!recording.succeeded())
    return {};
  const Trace &trace = recording.trace;
  const std::vector<analysis::Entry> ledger = analysis::ledgerOf(trace);
  std::vector<Adjustment> all;
  for (const std::string &pass : costlyPassesOf(trace, ledger)) {
    std::ranges::transform(settingsOf(pass), std::back_inserter(all), adjustmentOf);
    if (pass == analysis::kOutParamsPass)
      all.push_back(passBeside(pass, {{}, {"drop-equivalent-buffer-results"}}, false));
  }
  std::set<std::string> growers;
  for (const analysis::StackGrowth &growth : analysis::stackGrowthOf({trace, trace.stepCount()}))
    if (const std::string pass(passName(trace, growth.step));
        growth.step > 0 && growers.insert(pass).second)
      all.push_back(passBeside(pass, {{"func.func"}, {"buffer-loop-hoisting"}}, true));
  for (const ScheduleFile &file : recording.origin.schedules)
    if (std::optional<Adjustment> fusion = fusionIn(file, trace, ledger))
      all.push_back(std::move(*fusion));
  return all;
}

} // namespace irscope::suggest
