#include "analysis/bufferization/Ledger.h"

namespace irscope::analysis {

bool copiesContents(const Trace &trace, const CopyRow &copy) {
  return Snapshot(trace, copy.step).takesShaped(copy.op);
}

Quantity Entry::cost() const {
  Quantity total = bytes;
  total *= runs;
  return kind == EntryKind::Cast ? Quantity{0} : total;
}

std::vector<Entry> ledgerOf(const Trace &trace) {
  std::vector<Entry> entries;
  for (const Site &site : sitesOf(trace)) {
    if (site.from == 0)
      continue;
    const OpId op = site.op;
    const Snapshot last(trace, std::min(trace.erasedAt(op) - 1, trace.stepCount()));
    // Bounds become constants as the pipeline goes on, so the latest loops tell the most.
    Quantity runs = runsOf(last, op);
    if (runs.exact() == 1)
      runs = runsOf(Snapshot(trace, settledAt(trace, op)), op);
    entries.push_back({op, site.kind, last.function(op), reasonFor(trace, op), bytesOf(last, op),
                       std::move(runs), site.until == kNever});
  }
  return entries;
}

bool costsMore(const Entry &first, const Entry &second) {
  const auto rank = [](const Entry &entry) {
    const Quantity cost = entry.cost();
    return std::tuple(entry.copies(), cost.known, cost.unknown.size(), kNever - raw(entry.op));
  };
  return rank(first) > rank(second);
}

} // namespace irscope::analysis
