#include "query/Ledger.h"

#include <array>
#include <unordered_set>

namespace irscope::query {
namespace {

constexpr std::array<std::string_view, 5> kOps = {"memref.alloc", "memref.alloca", "memref.copy",
                                                  "bufferization.clone", "memref.cast"};

/// The ops for which a pattern made others that are neither buffer ops nor casts and constants.
std::unordered_set<OpId> loweredOps(const Trace &trace) {
  std::unordered_set<OpId> lowered;
  for (uint32_t id = 1; id <= trace.opCount(); ++id) {
    const StepRow &step = trace.step(trace.bornAt(OpId{id}));
    if (step.kind != StepKind::Pattern || !entryKindOf(trace, step.subject))
      continue;
    const std::string_view name = trace.opName(OpId{id});
    if (std::ranges::none_of(std::array{"memref.", "bufferization.", "builtin.", "arith."},
                             [&](const char *dialect) { return name.starts_with(dialect); }))
      lowered.insert(step.subject);
  }
  return lowered;
}

} // namespace

std::optional<EntryKind> entryKindOf(const Trace &trace, OpId op) {
  const auto *found = std::ranges::find(kOps, trace.opName(op));
  return found == kOps.end() ? std::nullopt
                             : std::optional(static_cast<EntryKind>(found - kOps.begin()));
}

std::string_view nameOf(EntryKind kind) {
  const std::string_view op = kOps.at(static_cast<size_t>(kind));
  return op.substr(op.find('.') + 1);
}

bool copiesContents(const Trace &trace, const CopyRow &copy) {
  return Snapshot(trace, copy.step).takesShaped(copy.op);
}

Quantity Entry::cost() const {
  Quantity total = bytes;
  total *= runs;
  return kind == EntryKind::Cast ? Quantity{0} : total;
}

std::vector<Entry> ledgerOf(const Trace &trace) {
  const std::unordered_set<OpId> lowered = loweredOps(trace);
  std::vector<Entry> entries;
  for (uint32_t id = 1; id <= trace.opCount(); ++id) {
    const OpId op{id};
    const std::optional<EntryKind> kind = trace.bornAt(op) ? entryKindOf(trace, op) : std::nullopt;
    if (!kind)
      continue;
    const Snapshot last(trace, std::min(trace.erasedAt(op) - 1, trace.stepCount()));
    // Bounds become constants as the pipeline goes on, so the latest loops tell the most.
    Quantity runs = runsOf(last, op);
    if (runs.exact() == 1)
      runs = runsOf(Snapshot(trace, settledAt(trace, op)), op);
    entries.push_back({op, *kind, last.function(op), reasonFor(trace, op), bytesOf(last, op),
                       std::move(runs), trace.erasedAt(op) == kNever || lowered.contains(op)});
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

Sentence operandsOf(const Trace &trace, const Entry &entry) {
  const Namer name(trace);
  const Snapshot ir(trace, trace.stepCount());
  if (entry.kind == EntryKind::Alloc || entry.kind == EntryKind::Alloca)
    return Sentence() << name(trace.result(entry.op, 0));
  return Sentence() << name(ir.operand(entry.op, 0)) << " → "
                    << name(entry.kind == EntryKind::Copy ? ir.operand(entry.op, 1)
                                                          : trace.result(entry.op, 0));
}

Sentence costOf(const Quantity &bytes, const Quantity &runs) {
  return Sentence() << "Costs " << bytes.asBytes() << ", "
                    << (runs.exact() == 1 ? "once" : runs.asCount() + " times") << " per call.";
}

} // namespace irscope::query
