#include "analysis/passes/FailureSite.h"

namespace irscope::analysis {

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
  return site;
}

} // namespace irscope::analysis
