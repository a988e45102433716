#include "query/Report.h"

#include "query/Calls.h"
#include "query/Failure.h"
#include "query/Findings.h"
#include "query/Hoists.h"
#include "query/Memory.h"
#include "trace/Text.h"

#include <utility>

namespace irscope::query {
namespace {

// Bug trackers limit the length of a report.
constexpr size_t kLongestList = 50;

void addSection(std::string &text, std::string_view title, const std::vector<std::string> &items) {
  if (items.empty())
    return;
  text += concat("\n## ", title, "\n\n");
  for (size_t index = 0; index < std::min(items.size(), kLongestList); ++index)
    text += concat("- ", items[index], '\n');
  if (items.size() > kLongestList)
    text += concat("- and ", items.size() - kLongestList, " more\n");
}

} // namespace

std::string totalsText(const Recording &recording, const std::vector<Entry> &ledger) {
  if (recording.isLog())
    return "A log holds only text, so nothing is counted.";
  const Trace &trace = recording.trace;
  const Totals totals = totalsOf(Snapshot(trace, trace.stepCount()));
  const auto lowered = std::ranges::count_if(ledger, [&](const Entry &entry) {
    return entry.kind != EntryKind::Cast && entry.isPaidFor && trace.erasedAt(entry.op) != kNever;
  });
  return concat("The last step has ", counted(totals.copies, "copy", "copies"), " and ",
                counted(totals.allocations, "allocation"), ", and an estimated peak of ",
                totals.peak.text(), '.',
                lowered ? concat(" That leaves out ", lowered, " lowered to other dialects.") : "");
}

std::string markdownReport(const Recording &recording) {
  const Trace &trace = recording.trace;
  const Namer name(trace);
  std::string text =
      concat("# ", markdownText(recording.origin.inputName), "\n\nMLIR ",
             markdownText(recording.origin.mlirVersion), ", ", counted(trace.stepCount(), "step"),
             " of ", markdownCode(recording.origin.pipeline), "\n\n");
  if (const Headline failure = failureOf(recording); !failure.title.empty())
    text += concat("**", failure.title.markdown(), ".** ", failure.detail.markdown(), "\n\n");
  std::vector<Entry> ledger = ledgerOf(trace);
  text += markdownText(totalsText(recording, ledger)) + '\n';

  std::vector<std::string> items;
  for (const Finding &finding : findingsOf(recording))
    items.push_back(concat("**", finding.kind, "**: ", finding.explanation.markdown()));
  addSection(text, "Findings", std::exchange(items, {}));

  std::ranges::sort(ledger, costsMore);
  for (const Entry &entry : ledger)
    if (entry.isPaidFor)
      items.push_back(concat("**", nameOf(entry.kind), "** ", operandsOf(trace, entry).markdown(),
                             " in ", markdownCode(name.symbol(entry.function).text), " (",
                             nameOf(entry.reason.cause), ", ", markdownText(entry.cost().asBytes()),
                             "): ", explain(trace, entry.reason).markdown()));
  addSection(text, "Copies, allocations and casts, costliest first", std::exchange(items, {}));

  for (const HoistRow &hoist : trace.all(&Batch::hoists))
    if (!hadNowhereToGo(hoist))
      items.push_back(concat(markdownCode(trace.text(trace.pass(hoist.pass).name)), ": ",
                             explain(trace, hoist).markdown()));
  addSection(text, "Hoisting", std::exchange(items, {}));

  for (const Boundary &boundary : boundariesOf(trace))
    items.push_back(explain(trace, boundary).markdown());
  addSection(text, "Functions", items);
  return text;
}

} // namespace irscope::query
