#include "analysis/passes/Conversions.h"

namespace irscope::analysis {

Superseded::Superseded(const Snapshot &ir) {
  const Trace &trace = ir.trace();
  if (ir.step() == 0)
    return;
  const Rows<ConversionRow> ended = trace.rows<ConversionRow>(0, ir.step() - 1);
  for (const SupersededRow &row :
       trace.rows<SupersededRow>(ended.empty() ? 0 : ended.back().step + 1, ir.step())) {
    if (ops_.empty())
      ops_.resize(size_t{trace.opCount()} + 1);
    ops_[raw(row.op)] = true;
  }
}

bool Superseded::has(const Snapshot &ir, OpId op) const {
  const auto isListed = [this](OpId each) { return raw(each) < ops_.size() && ops_[raw(each)]; };
  return !ops_.empty() && (isListed(op) || std::ranges::any_of(ir.ancestors(op), isListed));
}

const ConversionRow *conversionEndedBy(const Trace &trace, StepIndex step) {
  if (step == 0 || trace.step(step).kind != StepKind::Pass)
    return nullptr;
  for (const ConversionRow &row : trace.rowsAt<ConversionRow>(step - 1))
    if (row.pass == trace.step(step).pass && row.start < row.step)
      return &row;
  return nullptr;
}

bool wasRolledBack(const Trace &trace, const ConversionRow &conversion) {
  return conversion.failed && conversion.start < conversion.step &&
         conversion.step < trace.stepCount() &&
         std::ranges::all_of(
             trace.opsBorn(conversion.start + 1, conversion.step),
             [&](OpId op) { return trace.erasedAt(op) <= conversion.step + 1; });
}

} // namespace irscope::analysis
