#include "analysis/findings/SelfCopies.h"

#include "analysis/memory/AllocationSites.h"

namespace irscope::analysis {
namespace {

constexpr unsigned kDeepestView = 8;

const FlowRow *flowInto(const Snapshot &ir, ValueId value, FlowKind kind) {
  const OpId definer = ir.trace().value(value).op;
  for (const FlowRow &flow : ir.facts<FlowRow>(definer))
    if (flow.kind == kind && ir.targetOf(definer, flow) == value)
      return &flow;
  return nullptr;
}

ValueId uncast(const Snapshot &ir, ValueId value) {
  for (unsigned depth = 0; depth < kDeepestView; ++depth)
    if (const FlowRow *flow = flowInto(ir, value, FlowKind::SameAsResult))
      value = ir.operand(ir.definer(value), flow->operand);
  return value;
}

/// The same value, or the same view of the same value.
bool areSame(const Snapshot &ir, ValueId first, ValueId second, unsigned depth) {
  first = uncast(ir, first);
  second = uncast(ir, second);
  if (first == second)
    return true;
  const Version one = ir.version(ir.trace().value(first).op);
  const Version other = ir.version(ir.trace().value(second).op);
  const FormRow &form = ir.trace().form(one.form);
  const bool isPure = flowInto(ir, first, FlowKind::ViewAsResult) || exists(form.constant) ||
                      form.has(FormFlag::Subscript);
  return isPure && ir.trace().resultNumber(first) == ir.trace().resultNumber(second) &&
         depth < kDeepestView && one.form == other.form && one.op != other.op &&
         std::ranges::equal(
             one.operands, other.operands,
             [&](ReferenceRow a, ReferenceRow b) {
               return areSame(ir, ValueId{a.id}, ValueId{b.id}, depth + 1);
             });
}

} // namespace

std::vector<OpId> selfCopiesOf(const Snapshot &ir) {
  std::vector<OpId> copies;
  for (const OpId op : ir.trace().opsBorn(0, ir.step())) {
    if (entryKindOf(ir.trace(), op) != EntryKind::Copy || !ir.contains(op))
      continue;
    // A copy that takes indices as well, as a DMA does, may be between two parts.
    const auto [source, target] = transferOf(ir, op);
    const bool takesIndices = std::ranges::any_of(
        ir.version(op).operands, [&](ReferenceRow row) { return !ir.isShaped(ValueId{row.id}); });
    if (ir.isBuffer(source) && !takesIndices && areSame(ir, source, target, 0))
      copies.push_back(op);
  }
  return copies;
}

} // namespace irscope::analysis
