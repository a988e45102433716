#include "analysis/passes/RunTimes.h"

#include "analysis/provenance/Lineage.h"
#include "support/Sorting.h"

namespace irscope::analysis {

double AttributedTime::secondsOf(const Group &group) const {
  double seconds = 0;
  for (const Group::Member &member : group.members)
    if (const auto found = bySite.find(member.entry.op); found != bySite.end())
      seconds += found->second;
  return seconds;
}

AttributedTime attribute(const Trace &trace, RunTime time) {
  const Snapshot input(trace, 0);
  // Of the ops at one position, the first is the outermost.
  std::map<std::pair<uint32_t, uint32_t>, OpId> byPosition;
  for (const OpId op : trace.opsBornAt(0))
    if (trace.op(op).line)
      byPosition.emplace(std::pair(trace.op(op).line, trace.op(op).column), op);
  // One op of a schedule rewrites many at once, so a location says more than a step does. An op
  // with neither belongs to the one that it was made in.
  const auto sourceOf = [&](OpId op) {
    for (unsigned depth = 0; depth < kMaxDepth && trace.bornAt(op) > 0; ++depth) {
      if (const auto placed = byPosition.find({trace.op(op).line, trace.op(op).column});
          placed != byPosition.end())
        return placed->second;
      const OpId former = predecessor(trace, op);
      op = exists(former) ? former : Snapshot(trace, trace.bornAt(op)).parent(op);
    }
    return op;
  };
  AttributedTime result{std::move(time)};
  std::map<OpId, double> byOp;
  for (const auto [op, seconds] : result.whole.shares) {
    if (!exists(op) || raw(op) > trace.opCount())
      continue;

    bool isCopy = false;
    for (const OpId each : lineage(trace, op))
      if (const std::optional<EntryKind> kind = entryKindOf(trace, each);
          kind && kind != EntryKind::Cast) {
        result.bySite[each] += seconds;
        isCopy |= copies(*kind);
      }
    result.copySeconds += isCopy ? seconds : 0;
    OpId source = sourceOf(op);
    for (const OpId outer : input.ancestors(source))
      if (trace.opName(outer).starts_with("linalg.") || trace.opName(outer).starts_with("tensor."))
        source = outer;

    byOp[exists(source) ? source : OpId::Root] += seconds;
  }
  for (const auto [op, seconds] : byOp)
    result.ops.push_back({op, seconds});
  sortStably(result.ops, [](const RunTime::Share &each) { return -each.seconds; });
  return result;
}

} // namespace irscope::analysis
