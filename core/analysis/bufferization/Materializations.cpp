#include "analysis/bufferization/Materializations.h"

#include "trace/Changes.h"

namespace irscope::analysis {

using FoldOutcome = Materialization::Outcome;

bool foldsMaterialization(const Trace &trace, StepIndex step) {
  const StepRow &row = trace.step(step);
  if (row.kind != StepKind::Bufferize)
    return row.kind == StepKind::Materialization;
  const Snapshot before(trace, step - 1);
  return before.is(row.subject, FormFlag::Materializes) && trace.erasedAt(row.subject) == step &&
         before.type(trace.result(row.subject, 0)).kind == TypeKind::Buffer &&
         before.is(before.definer(before.operand(row.subject, 0)), FormFlag::Materializes);
}

Materialization materializationAt(const Trace &trace, StepIndex step) {
  const Snapshot before(trace, step - 1);
  const OpId op = trace.step(step).subject;
  const ValueId source = before.operand(before.definer(before.operand(op, 0)), 0);
  Materialization fold{step,
                       op,
                       FoldOutcome::Nothing,
                       source,
                       before.typeId(source),
                       before.typeId(trace.result(op, 0))};
  for (const OpId made : changesOf(trace, step).inserted)
    fold.outcome =
        std::max(fold.outcome, before.is(made, FormFlag::Allocates) ? FoldOutcome::Copy
                               : before.is(made, FormFlag::Casts)   ? FoldOutcome::Cast
                                                                    : FoldOutcome::Nothing);
  return fold;
}

std::string_view nameOf(FoldOutcome outcome) {
  return outcome == FoldOutcome::Nothing ? "nothing"
         : outcome == FoldOutcome::Cast  ? "cast"
                                         : "copy";
}

} // namespace irscope::analysis
