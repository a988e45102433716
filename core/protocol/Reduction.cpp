#include "protocol/Reduction.h"

namespace irscope {

std::string faultKindOf(const CheckResult &check) {
  // An op that stops the run is the last to fault.
  return check.faults.empty() ? "" : std::string(nameOf(check.faults.back().kind));
}

EvaluationRequest requestFor(const EntryCall &call) {
  return {.entry = call.function, .arguments = call.arguments, .seed = call.seed};
}

bool hasGuiltyStep(const Trace &trace, const Symptom &symptom) {
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (symptom.name.empty() || trace.text(trace.step(step).name) == symptom.name)
      return true;
  return false;
}

bool shows(const CheckResult &check, const Symptom &symptom, const EntryCall &call) {
  return check.verdict == CheckVerdict::Differs && check.before &&
         (check.before->status == RunStatus::Ok || call.hasUndefinedOutputs) &&
         faultKindOf(check) == symptom.message;
}

bool shows(const Outcome &outcome, const Symptom &symptom) {
  if (!symptom.pass.empty() && outcome.pass != symptom.pass)
    return false;
  if (symptom.kind == Symptom::Kind::Cycle)
    return !outcome.cycle.empty();
  return outcome.status ==
         (symptom.kind == Symptom::Kind::Crash ? Status::Crashed : Status::Failed);
}

} // namespace irscope
