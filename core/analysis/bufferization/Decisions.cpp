#include "analysis/bufferization/Decisions.h"

#include "trace/Snapshot.h"

namespace irscope::analysis {

const DecisionRow *decisionAt(const Trace &trace, StepIndex step) {
  if (const auto copies = trace.rowsAt<CopyRow>(step); !copies.empty())
    step = copies.front().decision;
  const auto decisions = trace.rowsAt<DecisionRow>(step);
  return decisions.empty() ? nullptr : &decisions.front();
}

std::string_view nameOf(Placement placement) {
  switch (placement) {
  case Placement::InPlace:
  case Placement::Forced:
    return "in-place";
  case Placement::Conflict:
    return "conflict";
  case Placement::NotWritable:
    return "not-writable";
  case Placement::ParallelRegion:
    return "parallel-region";
  case Placement::OverriddenInPlace:
  case Placement::OverriddenOutOfPlace:
    return "override";
  default:
    return "unknown";
  }
}

bool lacksFunctionBoundaries(const Trace &trace, const DecisionRow &decision) {
  const Snapshot ir(trace, decision.step);
  return decision.skipsFunctions && decision.placement == Placement::NotWritable &&
         ir.is(ir.definer(decision.definition), FormFlag::Function);
}

std::vector<Mention> mentionsAt(const Trace &trace, StepIndex step) {
  std::vector<Mention> mentions;
  const auto add = [&](OpId op, Mention::Role role) {
    if (exists(op))
      mentions.push_back({op, role});
  };
  const StepRow &row = trace.step(step);
  if (const DecisionRow *decision = decisionAt(trace, step); decision && !decision->inPlace()) {
    add(Snapshot(trace, step).definer(decision->definition), Mention::Role::Definition);
    add(decision->write, Mention::Role::Write);
    add(decision->read, Mention::Role::Read);
  }
  if (row.subject != OpId::Root)
    add(row.subject, Mention::Role::Subject);
  return mentions;
}

} // namespace irscope::analysis
