#include "explain/Report.h"

#include "explain/Boundaries.h"
#include "explain/Failure.h"
#include "explain/Findings.h"
#include "explain/Hoists.h"
#include "explain/Ledger.h"
#include "explain/Materializations.h"
#include "explain/Memory.h"
#include "trace/Text.h"

namespace irscope::explain {
namespace {

using namespace analysis;

// Bug trackers limit the length of a report.
constexpr size_t kLongestList = 50;

struct Section {
  std::string_view title;
  /// Each with its op, if it has one.
  std::vector<std::pair<ReportLine, OpId>> lines;
};

Section warningsOf(const Trace &trace) {
  Section section{"Diagnostics"};
  for (const FallbackRow &row : trace.rows<FallbackRow>())
    section.lines.push_back({{.explanation = sentenceFor(trace, row)}, {}});
  for (const DiagnosticRow &row : trace.rows<DiagnosticRow>())
    section.lines.push_back({{.explanation = sentenceFor(trace, row)}, {}});
  return section;
}

/// `isBrief` keeps only what is still there or held something back, costliest first.
std::vector<Section> sectionsOf(const Recording &recording, bool isBrief) {
  const Trace &trace = recording.trace;
  const auto at = [](StepIndex step) { return concat("step ", step); };
  Section findings{"Findings"};
  for (const Finding &each : findingsOf(recording)) {
    const std::string demonstration =
        each.isUnsafe ? concat("; to run it: check --from ", each.step - 1, " --to ", each.step)
                      : "";
    findings.lines.push_back(
        {{std::string(each.kind), {}, at(each.step) + demonstration, each.explanation}, each.op});
  }

  Section inserted{isBrief ? "Copies, allocations and casts, costliest first" : "Inserted"};
  std::vector<Entry> ledger = ledgerOf(trace);
  if (isBrief) {
    std::erase_if(ledger, [](const Entry &entry) { return !entry.isPaidFor; });
    std::ranges::sort(ledger, costsMore);
  }
  for (const Entry &entry : ledger)
    inserted.lines.emplace_back(lineFor(trace, entry), entry.op);

  Section hoisting{"Hoisting"};
  for (const HoistRow &row : trace.rows<HoistRow>())
    if (!isBrief || !hadNowhereToGo(row))
      hoisting.lines.push_back({{std::string(analysis::nameOf(row.stop)),
                                 Sentence("by ") << trace.text(trace.pass(row.pass).name),
                                 at(row.step), sentenceFor(trace, row)},
                                row.op});

  Section folds{"Materializations"};
  for (StepIndex step = 1; !isBrief && step <= trace.stepCount(); ++step)
    if (trace.step(step).kind == StepKind::Materialization) {
      const Materialization fold = materializationAt(trace, step);
      folds.lines.push_back(
          {{std::string(nameOf(fold.outcome)), {}, at(step), sentenceFor(trace, fold)}, fold.op});
    }

  Section functions{"Functions"};
  for (const Boundary &boundary : boundariesOf(trace))
    functions.lines.push_back({{.explanation = sentenceFor(trace, boundary)}, {}});
  std::vector<Section> all;
  for (Section *section : {&findings, &inserted, &hoisting, &folds, &functions})
    all.push_back(std::move(*section));
  all.insert(all.begin(), warningsOf(trace));
  std::erase_if(all, [](const Section &section) { return section.lines.empty(); });
  return all;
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

std::string totalsText(const Recording &recording) {
  if (recording.isLog())
    return "A log holds only text, so nothing is counted.";
  const Totals totals = totalsOf(Snapshot(recording.trace, recording.trace.stepCount()));
  return concat("The last step has ", counted(totals.copies, "copy", "copies"), " and ",
                counted(totals.allocations, "allocation"), "; ",
                peakText(totals.peak, totals.leastPeak), '.');
}

std::string textReport(const Recording &recording) {
  const Trace &trace = recording.trace;
  std::string text;
  if (const Headline failure = failureOf(recording); !failure.title.empty())
    text =
        concat(failure.title.text(), ": ", failure.detail.text(), '\n', recording.ending().stack);
  text += concat(counted(trace.stepCount(), "step"), ". ", totalsText(recording));
  for (const Section &section : sectionsOf(recording, false)) {
    text += concat("\n\n", section.title);
    for (const auto &[line, op] : section.lines)
      text += concat(
          "\n  ",
          line.tag.empty() ? "" : concat(line.tag, headingOf(trace, line, op).text(), "\n    "),
          line.explanation.text());
  }
  return text;
}

std::string markdownReport(const Recording &recording) {
  const Trace &trace = recording.trace;
  std::string text =
      concat("# ", markdownText(recording.origin.inputName), "\n\nMLIR ",
             markdownText(recording.origin.mlirVersion), ", ", counted(trace.stepCount(), "step"),
             " of ", markdownCode(recording.origin.pipeline), "\n\n");
  if (const Headline failure = failureOf(recording); !failure.title.empty())
    text += concat("**", failure.title.markdown(), ".** ", failure.detail.markdown(), "\n\n");
  text += markdownText(totalsText(recording)) + '\n';
  for (const auto &[title, lines] : sectionsOf(recording, true)) {
    text += concat("\n## ", title, "\n\n");
    for (const auto &[line, op] : std::span(lines).first(std::min(lines.size(), kLongestList)))
      text += concat("- ",
                     line.tag.empty() ? ""
                                      : concat("**", line.tag, "**",
                                               headingOf(trace, line, op).markdown(), ": "),
                     line.explanation.markdown(), '\n');
    if (lines.size() > kLongestList)
      text += concat("- and ", lines.size() - kLongestList, " more\n");
  }
  return text;
}

} // namespace irscope::explain
