#include "query/Compare.h"

#include "query/Decisions.h"
#include "query/Headline.h"
#include "query/Hoists.h"
#include "query/Ledger.h"
#include "query/Lineage.h"
#include "query/Outline.h"
#include "trace/Changes.h"
#include "trace/Text.h"

namespace irscope::query {
namespace {

using Key = uint64_t;

template <class... Parts> Key keyOf(const Parts &...parts) {
  return std::hash<std::string>()(concat(concat(parts, '\n')...));
}

/// Hands out the items of the other side that have a key, each once and in order.
template <class Item> class Pool {
public:
  void add(Key key, Item item) { items_[key].push_back(item); }
  std::optional<Item> take(Key key) {
    const auto found = items_.find(key);
    if (found == items_.end() || found->second.size() == taken_[key])
      return std::nullopt;
    return found->second[taken_[key]++];
  }

private:
  std::unordered_map<Key, std::vector<Item>> items_;
  std::unordered_map<Key, size_t> taken_;
};

/// One run, with a key for each op that is the same for its counterpart in another.
class Side {
public:
  explicit Side(const Trace &trace) : trace(trace), origins_(trace.opCount() + 1) {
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

  [[nodiscard]] Key key(OpId op) const { return keyOf(origins_[raw(op)], trace.opName(op)); }
  [[nodiscard]] Key key(const DecisionRow &row) const { return keyOf(key(row.op), row.operand); }
  [[nodiscard]] Key key(StepIndex step) const {
    const StepRow &row = trace.step(step);
    const auto decisions = trace.at(&Batch::decisions, step);
    return keyOf(passName(trace, step), raw(row.kind), trace.text(row.name), key(row.subject),
                 decisions.empty() ? 0 : decisions.front().operand);
  }

  [[nodiscard]] Difference difference(std::string_view kind, size_t side, StepIndex step,
                                      OpId op) const {
    Difference made{kind, std::string(functionName(trace, step))};
    made.side = side;
    made.step.at(side) = step;
    made.op.at(side) = op;
    return made;
  }

  const Trace &trace;

private:
  std::vector<Key> origins_;
};

std::optional<Difference> firstDecision(const std::array<Side, 2> &sides) {
  Pool<const DecisionRow *> others;
  for (const DecisionRow &row : sides[1].trace.all(&Batch::decisions))
    others.add(sides[1].key(row), &row);
  for (const DecisionRow &row : sides[0].trace.all(&Batch::decisions)) {
    const DecisionRow *other = others.take(sides[0].key(row)).value_or(nullptr);
    if (!other || other->inPlace() == row.inPlace())
      continue;
    const size_t side = row.inPlace() ? 1 : 0;
    const DecisionRow &refused = side ? *other : row;
    const Trace &trace = sides.at(side).trace;
    Difference found = sides.at(side).difference("decision", side, refused.step, refused.op);
    found.step = {row.step, other->step};
    found.op = {row.op, other->op};
    const Namer name(trace);
    found.what << "Operand " << refused.operand << " of " << name(refused.op) << ", "
               << name(refused.value) << ", is out of place in " << (side ? "B" : "A")
               << " and in place in " << (side ? "A" : "B") << ".";
    found.why = explain(trace, refused);
    return found;
  }
  return std::nullopt;
}

void addOnlyIn(size_t side, const std::array<Side, 2> &sides,
               const std::array<std::vector<Entry>, 2> &ledgers, std::vector<Difference> &found) {
  const Side &own = sides.at(side);
  const Side &other = sides.at(1 - side);
  const std::string_view only = side ? "Only B " : "Only A ";
  Pool<bool> theirs;
  for (const Entry &entry : ledgers.at(1 - side))
    theirs.add(other.key(entry.op), true);
  for (const HoistRow &row : other.trace.all(&Batch::hoists))
    if (row.moved)
      theirs.add(keyOf(other.key(row.op), "hoist"), true);

  for (const Entry &entry : ledgers.at(side))
    if (!theirs.take(own.key(entry.op))) {
      found.push_back(own.difference(entry.copies() ? "copy" : "allocation", side,
                                     own.trace.bornAt(entry.op), entry.op));
      found.back().what << only << (entry.copies() ? "copies " : "allocates ")
                        << operandsOf(own.trace, entry) << " (" << entry.cost().asBytes() << ").";
      found.back().why = explain(own.trace, entry.reason);
    }
  for (const HoistRow &row : own.trace.all(&Batch::hoists))
    if (row.moved && !theirs.take(keyOf(own.key(row.op), "hoist"))) {
      found.push_back(own.difference("hoist", side, row.step, row.op));
      found.back().what << only << "hoists " << Namer(own.trace)(own.trace.result(row.op, 0))
                        << ".";
      found.back().why = explain(own.trace, row);
    }
}

} // namespace

Comparison::Comparison(const Trace &a, const Trace &b) {
  const std::array<Side, 2> sides{Side(a), Side(b)};
  std::array<std::vector<Entry>, 2> ledgers;
  for (size_t side = 0; side < 2; ++side) {
    const Trace &trace = sides.at(side).trace;
    totals.at(side) = totalsOf(Snapshot(trace, trace.stepCount()));
    matches_.at(side).resize(trace.stepCount() + 1);
    ledgers.at(side) = ledgerOf(trace);
    std::erase_if(ledgers.at(side), [](const Entry &entry) {
      return entry.kind == EntryKind::Cast || !entry.isPaidFor;
    });
  }
  Pool<StepIndex> steps;
  for (StepIndex step = 1; step <= b.stepCount(); ++step)
    steps.add(sides[1].key(step), step);
  for (StepIndex step = 1; step <= a.stepCount(); ++step)
    if (const std::optional<StepIndex> match = steps.take(sides[0].key(step))) {
      matches_[0][step] = *match;
      matches_[1][*match] = step;
    }

  addOnlyIn(0, sides, ledgers, onlyOne);
  addOnlyIn(1, sides, ledgers, onlyOne);
  first = firstDecision(sides);
  if (!first && !onlyOne.empty())
    first = *std::ranges::min_element(onlyOne, {},
                                      [](const Difference &d) { return d.step.at(d.side); });
  for (size_t side = 0; side < 2 && !first; ++side) {
    const Trace &trace = sides.at(side).trace;
    for (StepIndex step = 1; step <= trace.stepCount() && !first; ++step) {
      // Which clean-ups are needed depends on the order in which MLIR happened to work.
      const StepKind kind = trace.step(step).kind;
      if (matches_.at(side)[step] || isCleanUp(kind) || kind == StepKind::Materialization)
        continue;
      first = sides.at(side).difference("step", side, step, trace.step(step).subject);
      first->what << (side ? "Only B" : "Only A") << " has this step of " << passName(trace, step)
                  << ": " << titleOf(trace, step) << ".";
      first->why = headlineOf(trace, step).detail;
    }
  }
}

StepIndex Comparison::matchingStep(size_t side, StepIndex step) const {
  const std::vector<StepIndex> &own = matches_.at(side);
  if (step + 1 >= own.size())
    return static_cast<StepIndex>(matches_.at(1 - side).size() - 1);
  while (step > 0 && !own[step])
    --step;
  return own[step];
}

std::vector<std::string_view> Comparison::regressions() const {
  std::vector<std::string_view> grown;
  if (totals[1].copies > totals[0].copies)
    grown.emplace_back("copies");
  if (totals[1].allocations > totals[0].allocations)
    grown.emplace_back("allocations");
  if (totals[1].peak.exceeds(totals[0].peak))
    grown.emplace_back("peak");
  return grown;
}

} // namespace irscope::query
