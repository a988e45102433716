#include "analysis/passes/FailureSite.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/provenance/Lineage.h"
#include "trace/Changes.h"

#include <set>

namespace irscope::analysis {

namespace {

FailureSite::Cause flawOf(const Trace &trace, OpId op, StepIndex step) {
  for (const ReferenceRow &operand : trace.version(op, step).operands)
    if (operand.id == 0)
      return FailureSite::Cause::NullOperand;
    else if (trace.value(ValueId{operand.id}).op == op)
      return FailureSite::Cause::SelfUse;
  return FailureSite::Cause::None;
}

/// Looks for a flaw in the op in hand, in those that it takes values from, or in it.
bool findFlaw(const Trace &trace, FailureSite &site) {
  const Snapshot ir(trace, trace.stepCount());
  if (!ir.contains(site.op))
    return false;
  std::vector<OpId> near{site.op};
  for (const ReferenceRow &operand : ir.version(site.op).operands)
    near.push_back(trace.value(ValueId{operand.id}).op);
  ir.walk(site.op, [&](OpId inner) {
    near.push_back(inner);
    return true;
  });
  const auto flawed = std::ranges::find_if(near, [&](OpId op) {
    return exists(op) && flawOf(trace, op, ir.step()) != FailureSite::Cause::None;
  });
  if (flawed == near.end())
    return false;
  site.cause = flawOf(trace, *flawed, ir.step());
  // Back through its versions, and those of the ops that it replaced.
  for (OpId op = *flawed; exists(op); op = predecessor(trace, op))
    for (const std::vector<StepIndex> versions = trace.versionSteps(op);
         const StepIndex step : versions | std::views::reverse) {
      if (flawOf(trace, op, step) != site.cause)
        return true;
      site.step = step;
      site.broken = op;
    }
  return true;
}

/// The first of the last steps, which go round among the same few places.
StepIndex startOfCycle(const Trace &trace, const Outcome &outcome) {
  const auto isOfCycle = [&](const StepRow &row) {
    return std::ranges::count(outcome.cycle, trace.text(row.name)) > 0;
  };
  std::set<uint32_t> lines;
  size_t seen = 0;
  StepIndex start = 0;
  for (StepIndex step = trace.stepCount(); step > 0; --step) {
    const StepRow &row = trace.step(step);
    if (!isOfCycle(row) && isCleanUp(row.kind))
      continue;
    if (seen++ < 2 * outcome.cycle.size())
      lines.insert(trace.op(row.subject).line);
    if (!isOfCycle(row) || !lines.contains(trace.op(row.subject).line))
      break;
    start = step;
  }
  // Rewrites that change nothing are no steps.
  return start ? start : trace.version(outcome.op, kNever).since;
}

} // namespace

std::optional<FailureSite> failureSiteOf(const Recording &recording) {
  if (!recording.outcome || recording.succeeded() || recording.outcome->cancelled)
    return std::nullopt;
  const Outcome &outcome = *recording.outcome;
  const Trace &trace = recording.trace;
  FailureSite site{std::nullopt, outcome.op, outcome.opName, outcome.pass};
  if (site.opName.empty() && exists(outcome.op))
    site.opName = trace.opName(outcome.op);
  if (outcome.invalidFrom)
    site.step = outcome.invalidFrom;
  else if (outcome.status == Status::Failed && !outcome.failsToVerify)
    for (const DiagnosticRow &row : trace.rows<DiagnosticRow>())
      if (row.severity == Severity::Error && trace.text(row.message) == outcome.message &&
          (!site.step || trace.step(*site.step).pass != trace.step(row.step).pass))
        site.step = row.step;
  if (outcome.status > Status::Failed && !findFlaw(trace, site) && !outcome.cycle.empty()) {
    site.cause = FailureSite::Cause::Cycle;
    site.step = startOfCycle(trace, outcome);
  }
  if (site.cause != FailureSite::Cause::None && site.step > 0)
    site.pass = passName(trace, site.step.value_or(0));
  return site;
}

} // namespace irscope::analysis
