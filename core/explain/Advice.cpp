#include "explain/Advice.h"

#include "explain/Decisions.h"

#include <set>

namespace irscope::explain {
namespace {

using namespace analysis;

Sentence adviceOn(const Trace &trace, const DecisionRow &decision) {
  const Namer name(trace);
  const Snapshot ir(trace, decision.step);
  Sentence sentence;
  if (decision.placement == Placement::ParallelRegion)
    return sentence << "Give " << name(decision.write)
                    << " a destination that belongs to its thread: "
                    << "a slice of a shared_outs argument of " << name(decision.region)
                    << " instead of " << name(decision.definition) << ".";
  // Loops, calls and casts write what they are given, but have no destination.
  const bool passesOn = ir.is(decision.write, FormFlag::Loop) ||
                        ir.is(decision.write, FormFlag::Call) ||
                        ir.is(decision.write, FormFlag::Materializes);
  const std::string_view other = passesOn ? " a tensor other than " : " a destination other than ";
  if (decision.placement == Placement::NotWritable)
    return sentence << "Give " << name(decision.write) << other << name(decision.definition)
                    << ": a tensor.empty if it overwrites all of it, or "
                    << "a writable argument.";
  const bool canMove = decision.read != decision.write && !exists(decision.region) &&
                       !ir.is(decision.read, FormFlag::Terminator) &&
                       ir.precedes(decision.write, decision.read);
  if (canMove)
    sentence << "Move " << name(decision.read) << " above " << name(decision.write)
             << ", if it does not need that result; or give ";
  else
    sentence << "Give ";
  return sentence << name(decision.write) << other << name(decision.written)
                  << " that nothing reads afterwards.";
}

} // namespace

std::vector<Sentence> adviceFor(const Trace &trace, const std::vector<Entry> &ledger) {
  constexpr size_t kMostAdvice = 5;
  std::vector<Entry> costly = ledger;
  std::ranges::sort(costly, costsMore);
  std::vector<Sentence> advice;
  std::set<OpId> writers;
  for (const Entry &entry : costly) {
    const DecisionRow *decision = decisionAt(trace, entry.reason.step);
    if (advice.size() < kMostAdvice && entry.isPaidFor && decision && exists(decision->write) &&
        (entry.copies() || entry.reason.cause == Cause::ParallelRegion) &&
        !lacksFunctionBoundaries(trace, *decision) && writers.insert(decision->write).second)
      advice.push_back(adviceOn(trace, *decision));
  }
  return advice;
}

} // namespace irscope::explain
