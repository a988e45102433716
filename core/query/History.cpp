#include "query/History.h"

#include "query/Headline.h"
#include "query/Ledger.h"
#include "query/Lineage.h"
#include "trace/Changes.h"

namespace irscope::query {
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
  for (const DecisionRow &row : trace.during(&Batch::decisions, born, trace.erasedAt(op)))
    if (row.op == op)
      add(row.step, row.inPlace() ? "in-place" : "out-of-place");
  for (const StepIndex step : trace.versionSteps(op))
    if (step > born)
      add(step, "modified");
  const Weave &weave = trace.opWeave();
  for (Weave::SlotId slot = weave.latest(raw(op)); slot; slot = weave[slot].earlier)
    if (weave[slot].from > born)
      add(weave[slot].from, "moved");
  add(trace.erasedAt(op), exists(successor(trace, op)) ? "replaced" : "erased");
}

} // namespace

std::vector<Event> historyOf(const Trace &trace, OpId op) {
  std::vector<Event> events;
  const std::vector<OpId> chain = lineage(trace, op);
  for (size_t index = 0; index < chain.size(); ++index)
    addEvents(trace, chain[index], 0,
              index + 1 < chain.size() ? trace.bornAt(chain[index + 1]) : kNever, events);
  for (OpId heir = successor(trace, op); exists(heir); heir = successor(trace, op)) {
    addEvents(trace, heir, trace.erasedAt(op), kNever, events);
    op = heir;
  }
  // A stable sort. That of libstdc++ 12 calls a function that Clang reports as deprecated.
  std::vector<std::pair<size_t, Event>> ordered;
  ordered.reserve(events.size());
  for (const Event &event : events)
    ordered.emplace_back(ordered.size(), event);
  std::ranges::sort(ordered, {},
                    [](const auto &each) { return std::pair(each.second.step, each.first); });
  std::ranges::transform(ordered, events.begin(), &std::pair<size_t, Event>::second);
  return events;
}

Sentence describe(const Trace &trace, const Event &event) {
  const Namer name(trace);
  if (event.kind == "source")
    return Sentence() << name(event.op) << " is in the input";
  if (event.kind.ends_with("place"))
    return titleOf(trace, event.step);
  return Sentence() << name.name(event.op) << " is " << event.kind << ": "
                    << titleOf(trace, event.step);
}

Sentence whyIsItHere(const Trace &trace, OpId op) {
  const Namer name(trace);
  const StepIndex born = trace.bornAt(op);
  if (born == 0)
    return Sentence() << name(op) << " is in the input.";
  if (entryKindOf(trace, op) || trace.step(born).kind == StepKind::CopyInsertion)
    if (const Reason reason = reasonFor(trace, op); reason.cause != Cause::Unknown)
      return explain(trace, reason);
  Sentence sentence;
  sentence << passName(trace, born) << " made it at " << Namer::step(born) << " ("
           << titleOf(trace, born) << ")";
  if (const OpId source = lineage(trace, op).front(); source != op)
    sentence << "; it goes back to " << name(source);
  return sentence << ".";
}

} // namespace irscope::query
