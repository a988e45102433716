#include "analysis/provenance/Compare.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/provenance/Departure.h"
#include "trace/Changes.h"

namespace irscope::analysis {
namespace {

Difference differenceIn(const Trace &trace, std::string_view kind, size_t side, StepIndex step,
                        OpId op) {
  Difference made{kind, std::string(functionName(trace, step))};
  made.side = side;
  made.step.at(side) = step;
  made.op.at(side) = op;
  return made;
}

/// An op of one run's input may be what the other run's pipeline made, as in a fork from a step.
Key likenessOf(const Trace &trace, OpId op) {
  const Snapshot last(trace, trace.stepCount());
  return keyOf(last.symbol(last.function(op)), trace.opName(op), bytesOf(last, op).asBytes());
}

/// What an allocation is, and inside which ops it stands after `step`.
Key likenessInPlaceOf(const Trace &trace, OpId op, StepIndex step) {
  const Snapshot ir(trace, step);
  Key key = likenessOf(trace, op);
  for (OpId around = ir.parent(op); exists(around); around = ir.parent(around))
    key = keyOf(key, trace.opName(around));
  return key;
}

std::optional<Difference> firstDecision(const std::array<Origins, 2> &sides) {
  Pool<const DecisionRow *> others;
  for (const DecisionRow &row : sides[1].trace.rows<DecisionRow>())
    others.add(sides[1].key(row), &row);
  for (const DecisionRow &row : sides[0].trace.rows<DecisionRow>()) {
    const DecisionRow *other = others.take(sides[0].key(row)).value_or(nullptr);
    if (!other || other->inPlace() == row.inPlace())
      continue;
    const size_t side = row.inPlace() ? 1 : 0;
    const DecisionRow &refused = side ? *other : row;
    const Trace &trace = sides.at(side).trace;
    Difference found = differenceIn(trace, "decision", side, refused.step, refused.op);
    found.step = {row.step, other->step};
    found.op = {row.op, other->op};
    found.what = refused;
    return found;
  }
  return std::nullopt;
}

void addOnlyIn(size_t side, const Matching &matching,
               const std::array<std::vector<Entry>, 2> &ledgers, std::vector<Difference> &found) {
  const Origins &own = matching.sides().at(side);
  const Origins &other = matching.sides().at(1 - side);
  Pool<bool> theirs;
  for (const Entry &entry : ledgers.at(1 - side))
    theirs.add(other.key(entry.op), true);
  for (const Site &site : sitesOf(other.trace))
    if (site.from == 0 && site.until == kNever &&
        !exists(matching.counterpart(1 - side, site.op))) {
      theirs.add(likenessOf(other.trace, site.op), true);
      theirs.add(likenessInPlaceOf(other.trace, site.op, 0), true);
    }
  for (const HoistRow &row : other.trace.rows<HoistRow>())
    if (row.moved) {
      theirs.add(keyOf(other.key(row.op), "hoist"), true);
      if (!exists(matching.counterpart(1 - side, row.op)))
        theirs.add(likenessInPlaceOf(other.trace, row.op, row.step), true);
    }

  for (const Entry &entry : ledgers.at(side))
    if (!theirs.take(own.key(entry.op)) && !theirs.take(likenessOf(own.trace, entry.op))) {
      found.push_back(differenceIn(own.trace, entry.copies() ? "copy" : "allocation", side,
                                   own.trace.bornAt(entry.op), entry.op));
      found.back().what = entry;
    }
  for (const HoistRow &row : own.trace.rows<HoistRow>())
    if (row.moved && !theirs.take(keyOf(own.key(row.op), "hoist")) &&
        !theirs.take(likenessInPlaceOf(own.trace, row.op, row.step))) {
      found.push_back(differenceIn(own.trace, "hoist", side, row.step, row.op));
      found.back().what = row;
    }
}

/// The first step of a side that the other has nothing like.
std::optional<Difference> firstStepOnlyIn(size_t side, const Matching &matching) {
  const auto forEachUnmatched = [&](size_t of, const std::function<bool(StepIndex, Key)> &visit) {
    const Trace &trace = matching.sides().at(of).trace;
    for (StepIndex step = 1; step <= trace.stepCount(); ++step)
      // Which clean-ups are needed depends on the order in which MLIR happened to work.
      if (const StepRow &row = trace.step(step);
          !matching.hasCounterpart(of, step) && !isCleanUp(row.kind) &&
          row.kind != StepKind::Materialization && row.kind != StepKind::Attempt &&
          !visit(step,
                 keyOf(passName(trace, step), trace.text(row.name), trace.opName(row.subject))))
        return;
  };
  // So does which of two equal ops stays, and with it where an op seems to come from.
  Pool<bool> theirs;
  forEachUnmatched(1 - side, [&](StepIndex, Key key) {
    theirs.add(key, true);
    return true;
  });
  const Trace &trace = matching.sides().at(side).trace;
  std::optional<Difference> found;
  forEachUnmatched(side, [&](StepIndex step, Key key) {
    if (!theirs.take(key))
      found = differenceIn(trace, "step", side, step, trace.step(step).subject);
    return !found;
  });
  return found;
}

} // namespace

Comparison::Comparison(const Trace &a, const Trace &b) : matching(a, b) {
  const std::array<Origins, 2> &sides = matching.sides();
  std::array<std::vector<Entry>, 2> ledgers;
  for (size_t side = 0; side < 2; ++side) {
    const Trace &trace = sides.at(side).trace;
    totals.at(side) = totalsOf(Snapshot(trace, trace.stepCount()));
    ledgers.at(side) = ledgerOf(trace);
    std::erase_if(ledgers.at(side), [](const Entry &entry) {
      return entry.kind == EntryKind::Cast || !entry.survives;
    });
  }
  addOnlyIn(0, matching, ledgers, onlyOne);
  addOnlyIn(1, matching, ledgers, onlyOne);
  if (onlyOne.empty() && !firstDecision(sides) && endAlike(a, b))
    return;

  // The steps of two different programs have no common order.
  const bool areRelated = std::ranges::any_of(a.opsBornAt(0), [&](OpId op) {
    return Snapshot(a, 0).is(op, FormFlag::Function) && exists(matching.counterpart(0, op));
  });
  // In A's steps. What only B has lies after the last step that both have.
  const auto timeOf = [&](const Difference &each) {
    const auto *entry = std::get_if<Entry>(&each.what);
    const StepIndex step = entry ? entry->reason.step : each.step.at(each.side);
    return !areRelated ? each.step.at(each.side)
           : each.side == 0
               ? step
               : matching.nearestStep(1, step) + (matching.hasCounterpart(1, step) ? 0 : 1);
  };
  // Of two at one step, the one that says more comes first.
  const auto consider = [&](const std::optional<Difference> &each) {
    if (each && (!first || timeOf(*each) < timeOf(*first)))
      first = each;
  };
  consider(firstDecision(sides));
  std::ranges::for_each(onlyOne, consider);
  if (first && !areRelated)
    return;
  std::array steps{firstStepOnlyIn(0, matching), firstStepOnlyIn(1, matching)};
  // A pass that only B has may be why the later passes of both differ.
  if (steps[1] && std::ranges::none_of(a.passes(), [&](PassId id) {
        return a.text(a.pass(id).name) == passName(b, steps[1]->step[1]);
      }))
    std::swap(steps[0], steps[1]);
  std::ranges::for_each(steps, consider);
}

std::vector<std::string_view> Comparison::regressions() const {
  std::vector<std::string_view> grown;
  if (!totals[0].areKnown || !totals[1].areKnown)
    return grown;
  if (totals[1].copies > totals[0].copies)
    grown.emplace_back("copies");
  if (totals[1].allocations > totals[0].allocations)
    grown.emplace_back("allocations");
  if (totals[1].peak.nominal() > totals[0].peak.nominal())
    grown.emplace_back("peak");
  return grown;
}

} // namespace irscope::analysis
