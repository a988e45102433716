#include "analysis/provenance/Ancestry.h"

#include "analysis/provenance/Lineage.h"

#include <map>
#include <set>

namespace irscope::analysis {
namespace {

/// A pass removes an op that it left unused within so many steps.
constexpr StepIndex kLongestWait = 20'000;

/// The step at which each op's work first came in.
using Parts = std::map<OpId, StepIndex>;

/// Constants, empty tensors and arithmetic on indices are cloned wherever they are needed.
bool works(const Snapshot &ir, OpId op) {
  return (ir.trace().op(op).regionCount > 0 || ir.takesShaped(op)) &&
         !ir.is(op, FormFlag::Function) && !ir.is(op, FormFlag::Terminator) &&
         !ir.is(op, FormFlag::Materializes);
}

/// Notes the op that `from` stood in until `step` brought it, or a clone of it, into `host`.
void addDonor(const Trace &trace, OpId host, OpId from, StepIndex step, Parts &parts) {
  const Snapshot before(trace, step - 1);
  const Snapshot after(trace, step);
  if (!before.contains(from) || before.function(from) != after.function(host))
    return;
  OpId donor = from;
  for (const OpId outer : before.ancestors(from)) {
    if (outer == host)
      return;
    if (after.encloses(outer, host) || before.is(outer, FormFlag::Function))
      break;
    donor = outer;
  }
  if (works(before, donor))
    parts.try_emplace(donor, step);
}

/// The ops whose bodies, or which themselves, were cloned or moved into the regions of `host`.
void addNested(const Trace &trace, OpId host, StepIndex last, Parts &parts) {
  const StepIndex first = std::max<StepIndex>(trace.bornAt(host), 1);
  Snapshot(trace, last).walk(host, [&](OpId nested) {
    for (OpId op = nested; exists(op) && op != host; op = predecessor(trace, op)) {
      for (const Stay &stay : trace.staysOf(op))
        if (stay.from > trace.bornAt(op) && first <= stay.from && stay.from <= last)
          addDonor(trace, host, op, stay.from, parts);
      if (trace.bornAt(op) < first)
        break;
      if (const OpId original = trace.op(op).original; exists(original))
        addDonor(trace, host, original, trace.bornAt(op), parts);
    }
    return true;
  });
}

/// The producers that `former` took a tensor from, where `op` takes their operands instead. A
/// transpose, a reshape or a fill leaves no other sign of having been fused.
void addBypassed(const Trace &trace, OpId op, OpId former, Parts &parts) {
  const StepIndex step = trace.bornAt(op);
  const Snapshot before(trace, step - 1);
  const Snapshot after(trace, step);
  if (trace.step(step).kind == StepKind::Bufferize || !before.contains(former))
    return;
  std::set<uint32_t> taken;
  after.walk(op, [&](OpId inner) {
    for (const ReferenceRow &operand : after.version(inner).operands)
      taken.insert(operand.id);
    return true;
  });
  const auto isTakenOver = [&](const ReferenceRow &operand) {
    return taken.contains(operand.id) &&
           !before.is(trace.value(ValueId{operand.id}).op, FormFlag::AllocatesTensor);
  };
  for (const ReferenceRow &operand : before.version(former).operands) {
    const ValueId value{operand.id};
    const OpId producer = trace.value(value).op;
    if (exists(producer) && before.type(value).kind == TypeKind::Tensor &&
        works(before, producer) &&
        std::ranges::any_of(before.version(producer).operands, isTakenOver) &&
        std::ranges::none_of(after.users(value),
                             [&](OpId user) { return trace.bornAt(user) == step; }))
      parts.try_emplace(producer, step);
  }
}

/// What went into `op` by step `last`, apart from its predecessor.
Parts partsOf(const Trace &trace, OpId op, StepIndex last) {
  Parts parts;
  last = std::min({last, trace.stepCount(), trace.erasedAt(op) - 1});
  if (op == OpId::Root || last < trace.bornAt(op) || !works({trace, last}, op))
    return parts;
  const OpId former = predecessor(trace, op);
  if (exists(former))
    addBypassed(trace, op, former, parts);
  addNested(trace, op, last, parts);
  parts.erase(former);
  parts.erase(op);
  return parts;
}

/// The first step from which nothing takes the op's results, or else the one that erased it.
StepIndex unusedFrom(const Trace &trace, OpId op) {
  const StepIndex erased = trace.erasedAt(op);
  const auto isUsedAt = [&](StepIndex step) {
    for (uint32_t index = 0; index < trace.op(op).resultCount; ++index)
      if (!trace.users(trace.result(op, index), step).empty())
        return true;
    return false;
  };
  for (StepIndex step = erased; step > trace.bornAt(op) && erased - step < kLongestWait; --step)
    if (isUsedAt(step - 1))
      return step;
  return erased;
}

} // namespace

Ancestry ancestryOf(const Trace &trace, OpId op) {
  Ancestry ancestry;
  std::set<OpId> seen{op};
  // Each with the last step at which what went into it also went on from it.
  std::vector<std::pair<OpId, StepIndex>> pending{{op, kNever}};
  while (!pending.empty()) {
    const auto [heir, last] = pending.back();
    pending.pop_back();
    if (trace.bornAt(heir) == 0)
      ancestry.sources.push_back(heir);
    if (const OpId former = predecessor(trace, heir); exists(former) && seen.insert(former).second)
      pending.emplace_back(former, trace.bornAt(heir) - 1);
    for (const auto &[part, step] : partsOf(trace, heir, last))
      if (seen.insert(part).second) {
        ancestry.fusions.push_back({step, part, heir});
        pending.emplace_back(part, step - 1);
      }
  }
  std::ranges::sort(ancestry.sources);
  std::ranges::sort(ancestry.fusions);
  return ancestry;
}

std::optional<Fusion> lastFusionOf(const Trace &trace, OpId op) {
  if (trace.erasedAt(op) == kNever || trace.erasedAt(op) == 0 || !works({trace, 0}, op))
    return std::nullopt;
  // A tile may be made long before the slice that it stands for is gone.
  for (const OpId clone : trace.opsBorn(trace.bornAt(op), trace.erasedAt(op)))
    if (const Snapshot ir(trace, trace.bornAt(clone));
        trace.op(clone).original == op && partsOf(trace, ir.parent(clone), ir.step()).contains(op))
      return Fusion{ir.step(), op, clone};
  const Snapshot ir(trace, unusedFrom(trace, op));
  std::set<OpId> tried;
  for (const OpId made : trace.opsBornAt(ir.step()))
    for (const OpId host : {made, ir.parent(made)})
      if (tried.insert(host).second && partsOf(trace, host, ir.step()).contains(op))
        return Fusion{ir.step(), op, host};
  return std::nullopt;
}

} // namespace irscope::analysis
