#include "explain/exports/Report.h"

#include "explain/bufferization/Boundaries.h"
#include "explain/bufferization/Groups.h"
#include "explain/bufferization/Hoists.h"
#include "explain/bufferization/Ledger.h"
#include "explain/bufferization/Materializations.h"
#include "explain/bufferization/Remedies.h"
#include "explain/findings/Findings.h"
#include "explain/memory/Memory.h"
#include "explain/passes/Failure.h"
#include "explain/stepping/Overrides.h"
#include "support/Text.h"

#include <future>

namespace irscope::explain {
namespace {

using namespace analysis;

// Bug trackers limit the length of a report.
constexpr size_t kLongestList = 50;
/// A report with no more lines in its sections fits on a screen or two as it is.
constexpr size_t kFewLines = 30;
constexpr size_t kMostGroups = 10;
constexpr size_t kMostProblems = 6;

struct Section {
  struct Line {
    ReportLine line;
    OpId op{};
  };

  std::string_view title;
  std::string_view noun; ///< For one of its lines.
  bool hasProblems = false;
  size_t size = 0;
  /// A summary counts most lines and never makes them.
  std::function<Line(size_t)> at;
};

template <class Item, class Make>
Section sectionOf(std::string_view title, std::string_view noun, std::vector<Item> items,
                  const Make &make) {
  const size_t size = items.size();
  return {title, noun, false, size,
          [items = std::move(items), make](size_t index) { return make(items[index]); }};
}

std::string at(StepIndex step) { return concat("step ", step); }

Section diagnosticsOf(const Trace &trace) {
  std::vector<Sentence> sentences;
  for (const FallbackRow &row : trace.rows<FallbackRow>())
    sentences.push_back(sentenceFor(trace, row));
  for (const DiagnosticRow &row : trace.rows<DiagnosticRow>())
    sentences.push_back(sentenceFor(trace, row));
  return sectionOf("Diagnostics", "diagnostic", std::move(sentences),
                   [](const Sentence &each) { return Section::Line{{.explanation = each}}; });
}

/// Unsafe ones first, and then the first of each kind, so that a list may be cut anywhere.
Section findingsSection(std::vector<Finding> findings) {
  std::vector<std::pair<std::tuple<size_t, bool, size_t>, Finding>> ranked;
  ranked.reserve(findings.size());
  std::map<std::string_view, size_t> earlier;
  for (Finding &each : findings)
    ranked.emplace_back(std::tuple(earlier[each.kind]++, !each.isUnsafe, ranked.size()),
                        std::move(each));
  std::ranges::sort(ranked, {}, [](const auto &each) { return each.first; });
  return sectionOf("Findings", "finding", std::move(ranked), [](const auto &pair) {
    const Finding &each = pair.second;
    const std::string demonstration =
        each.isUnsafe ? concat("; to run it: check --from ", each.step - 1, " --to ", each.step)
                      : "";
    return Section::Line{
        {std::string(each.kind), {}, at(each.step) + demonstration, each.explanation}, each.op};
  });
}

/// `isBrief` keeps only what is still there or held something back, costliest first.
std::vector<Section> sectionsOf(const Trace &trace, std::vector<Finding> findings,
                                std::vector<Entry> ledger, bool isBrief) {
  std::vector<Section> all{diagnosticsOf(trace), findingsSection(std::move(findings))};
  for (Section &section : all)
    section.hasProblems = true;

  if (isBrief) {
    std::erase_if(ledger, [](const Entry &entry) { return !entry.survives; });
    std::ranges::sort(ledger, costsMore);
  }
  all.push_back(sectionOf(isBrief ? "Copies, allocations and casts, costliest first" : "Inserted",
                          "inserted op", std::move(ledger), [&](const Entry &entry) {
                            return Section::Line{lineFor(trace, entry), entry.op};
                          }));

  std::vector<HoistRow> hoists;
  std::ranges::copy_if(trace.rows<HoistRow>(), std::back_inserter(hoists),
                       [&](const HoistRow &row) { return !isBrief || !hadNowhereToGo(row); });
  all.push_back(
      sectionOf("Hoisting", "hoisting decision", std::move(hoists), [&](const HoistRow &row) {
        return Section::Line{{std::string(analysis::nameOf(row.stop)),
                              Sentence("by ") << trace.text(trace.pass(row.pass).name),
                              at(row.step), sentenceFor(trace, row)},
                             row.op};
      }));

  std::vector<StepIndex> folds;
  for (StepIndex step = 1; !isBrief && step <= trace.stepCount(); ++step)
    if (trace.step(step).kind == StepKind::Materialization)
      folds.push_back(step);
  all.push_back(
      sectionOf("Materializations", "materialization", std::move(folds), [&](StepIndex step) {
        const Materialization fold = materializationAt(trace, step);
        return Section::Line{
            {std::string(nameOf(fold.outcome)), {}, at(step), sentenceFor(trace, fold)}, fold.op};
      }));

  all.push_back(sectionOf("Functions", "function", boundariesOf(trace), [&](const Boundary &each) {
    return Section::Line{{.explanation = sentenceFor(trace, each)}};
  }));
  std::erase_if(all, [](const Section &section) { return section.size == 0; });
  return all;
}

/// "(conflict: 1 copy, 1 allocation, 256 B copied)".
std::string figuresOf(const Group &group) {
  const std::string cost = costText(group);
  return concat('(', nameOf(group.cause), ": ", countsText(group), cost.empty() ? "" : ", ", cost,
                ')');
}

std::string groupsText(const Trace &trace, std::span<const Group> groups) {
  if (groups.empty())
    return "";
  std::string text = "\n\nRoot causes, costliest first";
  bool hasAdvice = false;
  for (const Group &group : groups) {
    text += concat("\n  ", &group - groups.data() + 1, ". ", titleOf(trace, group).text(), ' ',
                   figuresOf(group), "\n     ", sentenceFor(trace, group).text());
    if (const std::optional<Advice> advice = adviceFor(trace, group)) {
      text += concat("\n     Fix: ", advice->title.text(), ". ", advice->detail.text());
      hasAdvice = true;
    }
  }
  return hasAdvice ? text + "\n  No fix has been tried. `irscope suggest --edits` runs and checks."
                   : text;
}

std::string totalsText(const Recording &recording) {
  const Totals totals = totalsOf(Snapshot(recording.trace, recording.trace.stepCount()));
  if (!totals.areKnown)
    return "Copies and allocations are unknown, since nothing is known of what the ops do.";
  return concat("The last step has ", counted(totals.copies, "copy", "copies"), " and ",
                counted(totals.allocations, "allocation"), "; ",
                peakText(totals.peak, totals.leastPeak), '.');
}

/// What follows a line's tag: " %t → %t_copy (op 12 in @f, 256 B)".
Sentence headingOf(const Trace &trace, const ReportLine &line, OpId op) {
  const OpId function = Snapshot(trace, trace.stepCount()).function(op);
  Sentence heading;
  heading << (line.subject.empty() ? "" : " ") << line.subject << " (op " << raw(op);
  if (exists(function))
    heading << " in " << Namer(trace).symbol(function);
  return heading << (line.note.empty() ? "" : ", ") << line.note << ")";
}

} // namespace

ReportLine lineFor(const Trace &trace, const Entry &entry) {
  ReportLine line{std::string(nameOf(entry.kind)), operandsOf(trace, entry),
                  entry.kind == EntryKind::Cast ? "" : costText(entry),
                  sentenceFor(trace, entry.reason)};
  line.explanation << " (" << nameOf(entry.reason.cause) << ", made at "
                   << Namer::step(trace.bornAt(entry.op));
  if (const StepIndex erased = trace.erasedAt(entry.op); erased != kNever)
    line.explanation << ", " << fateOf(entry) << " at " << Namer::step(erased);
  line.explanation << ")";
  return line;
}

std::string textReport(const Recording &recording, bool listsAll) {
  const Trace &trace = recording.trace;
  auto findings = std::async(findingsOf, std::cref(recording));
  std::string text;
  if (const Headline failure = failureOf(recording); !failure.title.empty())
    text =
        concat(failure.title.text(), ": ", failure.detail.text(), '\n', recording.ending().stack);
  text += concat(counted(trace.stepCount(), "step"), ". ", totalsText(recording));
  if (const std::optional<CheckResult> &check = recording.evaluation.check)
    text += concat("\nCheck: ", check->explanation);
  for (size_t index = 0; index < recording.origin.overrides.size(); ++index)
    text += concat("\nOverride: ", sentenceForOverride(recording, index).text());
  std::vector<Entry> ledger = ledgerOf(trace);
  const std::vector<Group> groups = groupsOf(trace, ledger);
  const std::vector<Section> sections = sectionsOf(trace, findings.get(), std::move(ledger), false);
  size_t lines = 0;
  for (const Section &section : sections)
    lines += section.size;
  const bool isWhole = listsAll || lines <= kFewLines;

  std::vector<std::string> leftOut;
  const auto cut = [&](size_t size, size_t most, std::string_view noun) {
    const size_t shown = isWhole ? size : std::min(size, most);
    if (shown < size)
      leftOut.push_back(counted(size - shown, concat(shown ? "more " : "", noun)));
    return shown;
  };
  text += groupsText(trace, std::span(groups).first(cut(groups.size(), kMostGroups, "root cause")));
  for (const Section &section : sections) {
    const size_t shown = cut(section.size, section.hasProblems ? kMostProblems : 0, section.noun);
    text += shown ? concat("\n\n", section.title) : "";
    for (size_t index = 0; index < shown; ++index) {
      const auto [line, op] = section.at(index);
      text += concat(
          "\n  ",
          line.tag.empty() ? "" : concat(line.tag, headingOf(trace, line, op).text(), "\n    "),
          line.explanation.text());
    }
  }
  return leftOut.empty() ? text : concat(text, "\n\n--all also lists ", joined(leftOut, ", "), '.');
}

std::string markdownReport(const Recording &recording) {
  const Trace &trace = recording.trace;
  auto findings = std::async(findingsOf, std::cref(recording));
  std::string text =
      concat("# ", markdownText(recording.origin.inputName), "\n\nMLIR ",
             markdownText(recording.origin.mlirVersion), ", ", counted(trace.stepCount(), "step"),
             " of ", markdownCode(recording.origin.pipeline), "\n\n");
  if (const Headline failure = failureOf(recording); !failure.title.empty())
    text += concat("**", failure.title.markdown(), ".** ", failure.detail.markdown(), "\n\n");
  text += markdownText(totalsText(recording)) + '\n';
  for (size_t index = 0; index < recording.origin.overrides.size(); ++index)
    text += concat("\nOverride: ", sentenceForOverride(recording, index).markdown(), '\n');
  std::vector<Entry> ledger = ledgerOf(trace);
  const std::vector<Group> groups = groupsOf(trace, ledger);
  text += groups.empty() ? "" : "\n## Root causes, costliest first\n\n";
  for (const Group &group : groups) {
    text += concat("1. **", titleOf(trace, group).markdown(), "** ", markdownText(figuresOf(group)),
                   ": ", sentenceFor(trace, group).markdown());
    if (const std::optional<Advice> advice = adviceFor(trace, group))
      text += concat(" Not tried: ", advice->detail.markdown());
    text += '\n';
  }
  for (const Section &section : sectionsOf(trace, findings.get(), std::move(ledger), true)) {
    text += concat("\n## ", section.title, "\n\n");
    for (size_t index = 0; index < std::min(section.size, kLongestList); ++index) {
      const auto [line, op] = section.at(index);
      text += concat("- ",
                     line.tag.empty() ? ""
                                      : concat("**", line.tag, "**",
                                               headingOf(trace, line, op).markdown(), ": "),
                     line.explanation.markdown(), '\n');
    }
    if (section.size > kLongestList)
      text += concat("- and ", section.size - kLongestList, " more\n");
  }
  return text;
}

} // namespace irscope::explain
