#include "analysis/provenance/History.h"

#include "analysis/provenance/Ancestry.h"
#include "analysis/provenance/Lineage.h"
#include "support/Sorting.h"

namespace irscope::analysis {
namespace {

/// The events of one op from step `first` to step `last`.
void addEvents(const Trace &trace, OpId op, StepIndex first, StepIndex last,
               std::vector<Event> &events) {
  const auto add = [&](StepIndex step, std::string_view kind) {
    if (first <= step && step <= last && step != kNever)
      events.push_back({step, op, kind});
  };
  const StepIndex born = trace.bornAt(op);
  add(born, born ? "inserted" : "source");
  for (const DecisionRow &row : trace.rows<DecisionRow>(born, trace.erasedAt(op)))
    if (row.op == op)
      add(row.step, row.inPlace() ? "in-place" : "out-of-place");
  for (const StepIndex step : trace.versionSteps(op))
    if (step > born)
      add(step, "modified");
  for (const Stay &stay : trace.staysOf(op))
    if (stay.from > born)
      add(stay.from, "moved");
  add(trace.erasedAt(op), exists(successor(trace, op)) ? "replaced" : "erased");
}

} // namespace

std::vector<Event> historyOf(const Trace &trace, OpId op) {
  std::vector<Event> events;
  const std::vector<OpId> chain = lineage(trace, op);
  for (size_t index = 0; index < chain.size(); ++index)
    addEvents(trace, chain[index], 0,
              index + 1 < chain.size() ? trace.bornAt(chain[index + 1]) : kNever, events);
  const Ancestry ancestry = ancestryOf(trace, op);
  for (const OpId source : ancestry.sources)
    if (source != chain.front())
      events.push_back({0, source, "source"});
  for (const Fusion &fusion : ancestry.fusions)
    events.push_back({fusion.step, fusion.op, "fused", fusion.into});
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    Fusion next{trace.erasedAt(op), op, successor(trace, op)};
    if (!exists(next.into)) {
      const std::optional<Fusion> fusion = lastFusionOf(trace, op);
      if (!fusion)
        break;
      next = *fusion;
      events.push_back({next.step, op, "fused", next.into});
    }
    addEvents(trace, op = next.into, next.step, kNever, events);
  }
  sortStably(events,
             [](const Event &each) { return std::pair(each.step, each.step ? 0 : raw(each.op)); });
  return events;
}

} // namespace irscope::analysis
