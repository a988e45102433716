#include "analysis/provenance/Lineage.h"

namespace irscope::analysis {
namespace {

// Keeps a question about one op from reading all of a pass that changed a whole model at once.
constexpr size_t kLongestSearch = 4096;

auto limited(auto rows) { return std::move(rows) | std::views::take(kLongestSearch); }

/// An op of the same name and source position that `step` erased, or that it made.
OpId twinIn(const Trace &trace, OpId op, StepIndex step, bool erased) {
  const OpRow &own = trace.op(op);
  if (own.line == 0)
    return OpId::None;
  for (const PlaceRow &row : limited(trace.rowsAt<PlaceRow>(step))) {
    const OpRow &other = trace.op(row.op);
    if (other.line == own.line && other.column == own.column &&
        (erased ? !exists(row.block) : other.step == step) &&
        trace.opName(row.op) == trace.opName(op))
      return row.op;
  }
  return OpId::None;
}

/// Looks through the casts and materializations that the step made around a value.
ValueId unwrapped(const Snapshot &ir, ValueId value) {
  for (unsigned depth = 0; depth < 4; ++depth) {
    const OpId definer = ir.trace().value(value).op;
    if (!exists(definer) || ir.trace().bornAt(definer) != ir.step() ||
        std::ranges::count(ir.facts<FlowRow>(definer), FlowKind::SameAsResult, &FlowRow::kind) == 0)
      break;
    value = ir.operand(definer, 0);
  }
  return value;
}

} // namespace

StepIndex bornAt(const Trace &trace, ValueId value) {
  const ValueRow &row = trace.value(value);
  if (exists(row.op))
    return trace.bornAt(row.op);
  // Values are numbered as they are made, so an argument is no older than the result before it.
  ValueId earlier = value;
  while (exists(earlier) && !exists(trace.value(earlier).op))
    earlier = ValueId{raw(earlier) - 1};
  for (const SignatureRow &signature :
       trace.rows<SignatureRow>(trace.bornAt(trace.value(earlier).op), kNever))
    if (signature.block == row.block && Snapshot(trace, signature.step).contains(value))
      return signature.step;
  return 0;
}

ValueId replacedBy(const Trace &trace, ValueId value) {
  const Snapshot ir(trace, bornAt(trace, value));
  for (const ReplacementRow &row : limited(trace.rowsAt<ReplacementRow>(ir.step())))
    if (row.from < value && (row.to == value || unwrapped(ir, row.to) == value))
      return row.from;
  return ValueId::None;
}

OpId predecessor(const Trace &trace, OpId op) {
  const StepIndex step = trace.bornAt(op);
  if (step == 0)
    return OpId::None;
  OpId found = trace.op(op).original;
  if (!exists(found))
    found = twinIn(trace, op, step, true);
  if (!exists(found) && trace.op(op).resultCount && trace.step(step).kind != StepKind::Bufferize)
    found = trace.value(replacedBy(trace, trace.result(op, 0))).op;
  if (!exists(found))
    found = trace.step(step).subject;
  return trace.bornAt(found) < step ? found : OpId::None;
}

OpId successor(const Trace &trace, OpId op) {
  const StepIndex step = trace.erasedAt(op);
  if (step == kNever || step == 0)
    return OpId::None;
  const Snapshot ir(trace, step);
  if (const OpId twin = twinIn(trace, op, step, false); exists(twin) && ir.contains(twin))
    return twin;
  const auto replaced = trace.replacementOf(trace.result(op, 0));
  const OpId standIn = replaced ? trace.value(unwrapped(ir, replaced->to)).op : OpId::None;
  if (exists(standIn) && trace.bornAt(standIn) == step)
    return standIn;
  OpId last{};
  if (trace.step(step).subject == op)
    for (const PlaceRow &row : limited(trace.rowsAt<PlaceRow>(step)))
      if (trace.bornAt(row.op) == step && row.block == ir.block(op) &&
          !ir.is(row.op, FormFlag::Materializes))
        last = row.op;
  return exists(last) ? last : ir.contains(standIn) ? standIn : OpId::None;
}

std::vector<OpId> lineage(const Trace &trace, OpId op) {
  std::vector<OpId> chain;
  for (; exists(op); op = predecessor(trace, op))
    chain.push_back(op);
  std::ranges::reverse(chain);
  return chain;
}

OpId follow(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  while (exists(op) && trace.bornAt(op) > ir.step())
    op = predecessor(trace, op);
  while (exists(op) && trace.erasedAt(op) <= ir.step())
    op = successor(trace, op);
  return ir.contains(op) ? op : OpId::None;
}

ValueId follow(const Snapshot &ir, ValueId value) {
  const Trace &trace = ir.trace();
  for (unsigned hops = 0; exists(value) && !ir.contains(value); ++hops) {
    if (hops == kMaxDepth)
      return ValueId::None;
    if (bornAt(trace, value) > ir.step()) {
      value = replacedBy(trace, value);
    } else if (const auto row = trace.replacementOf(value)) {
      value = row->to;
    } else {
      // A tensor made of a buffer is erased once all its users have the buffer itself.
      const OpId definer = trace.value(value).op;
      value = ir.is(definer, FormFlag::Materializes) ? ir.operand(definer, 0) : ValueId::None;
    }
  }
  return value;
}

} // namespace irscope::analysis
