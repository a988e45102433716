#include "analysis/provenance/Matching.h"

#include "analysis/provenance/Lineage.h"
#include "trace/Changes.h"

namespace irscope::analysis {
namespace {

/// For each side, the counterparts of its ids from 1 to its count.
template <class Id>
std::array<std::vector<Id>, 2> pairUp(const std::array<Origins, 2> &sides, uint32_t first,
                                      uint32_t second) {
  std::array pairs{std::vector<Id>(first + 1), std::vector<Id>(second + 1)};
  Pool<uint32_t> others;
  for (uint32_t id = 1; id <= second; ++id)
    others.add(sides[1].key(Id{id}), id);
  for (uint32_t id = 1; id <= first; ++id)
    if (const std::optional<uint32_t> other = others.take(sides[0].key(Id{id}))) {
      pairs[0][id] = Id{*other};
      pairs[1][*other] = Id{id};
    }
  return pairs;
}

} // namespace

Origins::Origins(const Trace &trace) : trace(trace), origins_(trace.opCount() + 1) {
  // Lines shift when an input is edited, so an op is the nth of its name in its function.
  const Snapshot input(trace, 0);
  std::unordered_map<Key, uint32_t> seen;
  input.walk(OpId::Root, [&](OpId op) {
    const Key key = keyOf(input.symbol(input.function(op)), trace.opName(op));
    origins_[raw(op)] = keyOf(key, seen[key]++);
    return true;
  });
  for (uint32_t id = 1; id <= trace.opCount(); ++id)
    if (trace.bornAt(OpId{id}) > 0)
      origins_[id] = origins_[raw(predecessor(trace, OpId{id}))];
}

Key Origins::key(StepIndex step) const {
  const StepRow &row = trace.step(step);
  const auto decisions = trace.rowsAt<DecisionRow>(step);
  return keyOf(passName(trace, step), raw(row.kind), trace.text(row.name), key(row.subject),
               decisions.empty() ? 0 : decisions.front().operand);
}

Matching::Matching(const Trace &a, const Trace &b)
    : sides_{Origins(a), Origins(b)},
      steps_(pairUp<StepIndex>(sides_, a.stepCount(), b.stepCount())),
      ops_(pairUp<OpId>(sides_, a.opCount(), b.opCount())) {}

StepIndex Matching::nearestStep(size_t side, StepIndex step) const {
  const std::vector<StepIndex> &own = steps_.at(side);
  if (step + 1 >= own.size())
    return static_cast<StepIndex>(steps_.at(1 - side).size() - 1);
  while (step > 0 && !own[step])
    --step;
  return own[step];
}

ValueId Matching::counterpart(size_t side, ValueId value) const {
  const Trace &own = sides_.at(side).trace;
  const Snapshot ir(own, bornAt(own, value));
  const OpId definer = ir.definer(value);
  const std::vector<ValueId> ours = ir.definedBy(definer);
  const auto index = static_cast<size_t>(std::ranges::find(ours, value) - ours.begin());

  const Trace &other = sides_.at(1 - side).trace;
  const OpId twin = counterpart(side, definer);
  const std::vector<ValueId> theirs = Snapshot(other, other.bornAt(twin)).definedBy(twin);
  return index < std::min(ours.size(), theirs.size()) ? theirs[index] : ValueId::None;
}

std::optional<Breakpoint> Matching::counterpart(size_t side, Breakpoint watch) const {
  if (!watch.isWatchpoint())
    return watch;
  watch.first = watch.on == BreakOn::OpChange ? raw(counterpart(side, OpId{watch.first}))
                                              : raw(counterpart(side, ValueId{watch.first}));
  watch.second = watch.on == BreakOn::Alias ? raw(counterpart(side, ValueId{watch.second})) : 0;
  return watch.first && (watch.second || watch.on != BreakOn::Alias) ? std::optional(watch)
                                                                     : std::nullopt;
}

std::pair<Note, bool> Matching::nearestNote(size_t side, const Note &note) const {
  Note moved = note;
  moved.step = note.step ? nearestStep(side, note.step) : 0;
  moved.op = counterpart(side, note.op);
  moved.value = counterpart(side, note.value);
  moved.picture.whatIf = counterpart(side, note.picture.whatIf);
  return {moved, hasCounterpart(side, note.step) && exists(moved.op) == exists(note.op) &&
                     exists(moved.value) == exists(note.value)};
}

} // namespace irscope::analysis
