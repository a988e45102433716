#include "analysis/Guilt.h"

namespace irscope::analysis {

std::optional<Guilt> guiltOf(const Recording &recording) {
  if (!recording.outcome || recording.succeeded() || recording.outcome->cancelled)
    return std::nullopt;
  const Outcome &outcome = *recording.outcome;
  const Trace &trace = recording.trace;
  Guilt guilt{std::nullopt, outcome.op, outcome.opName, outcome.pass};
  if (guilt.opName.empty() && exists(outcome.op))
    guilt.opName = trace.opName(outcome.op);
  if (outcome.invalidFrom)
    guilt.step = outcome.invalidFrom;
  else if (outcome.status == Status::Failed && !outcome.failsToVerify)
    for (const DiagnosticRow &row : trace.rows<DiagnosticRow>())
      if (row.severity == Severity::Error && trace.text(row.message) == outcome.message &&
          (!guilt.step || trace.step(*guilt.step).pass != trace.step(row.step).pass))
        guilt.step = row.step;
  return guilt;
}

} // namespace irscope::analysis
