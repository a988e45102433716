#include "analysis/Materializations.h"

#include "trace/Changes.h"

namespace irscope::analysis {

using Outcome = Materialization::Outcome;

Materialization materializationAt(const Trace &trace, StepIndex step) {
  const Snapshot before(trace, step - 1);
  const OpId op = trace.step(step).subject;
  const ValueId source = before.operand(before.definer(before.operand(op, 0)), 0);
  Materialization fold{step,
                       op,
                       Outcome::Nothing,
                       source,
                       before.typeId(source),
                       before.typeId(trace.result(op, 0))};
  for (const OpId made : changesOf(trace, step).inserted)
    fold.outcome = std::max(fold.outcome, before.is(made, FormFlag::Allocates) ? Outcome::Copy
                                          : before.is(made, FormFlag::Casts)   ? Outcome::Cast
                                                                               : Outcome::Nothing);
  return fold;
}

std::string_view nameOf(Outcome outcome) {
  return outcome == Outcome::Nothing ? "nothing" : outcome == Outcome::Cast ? "cast" : "copy";
}

} // namespace irscope::analysis
