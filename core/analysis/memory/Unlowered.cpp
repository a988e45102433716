#include "analysis/memory/Unlowered.h"

#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Sizes.h"

namespace irscope::analysis {

Unlowered::Unlowered(const Snapshot &ir) : ir_(ir) {
  const Trace &trace = ir.trace();
  const auto historyOf = [&](OpId op, StepIndex step) -> History & {
    const Snapshot then(trace, step);
    return histories_[then.form(then.function(op)).symbol];
  };
  for (const OpId op : trace.opsBorn(0, ir.step())) {
    const FormRow &form = trace.form(trace.bestForm(op));
    const StepIndex born = trace.bornAt(op);
    const Snapshot then(trace, born);
    if (form.has(FormFlag::Allocates) ||
        (form.has(FormFlag::AllocatesPointer) && entryKindOf(trace, op)) ||
        (form.has(FormFlag::Frees) && then.takesShaped(op))) {
      const StepIndex placed = settledAt(trace, op, ir.step());
      StepIndex &last = historyOf(op, placed).lastChange;
      last = std::max(last, placed);
    } else if (born > 0 &&
               (form.has(FormFlag::AllocatesPointer) ||
                (form.has(FormFlag::Converts) &&
                 (then.takesShaped(op) || then.isShaped(trace.result(op, 0)))) ||
                (form.has(FormFlag::Terminator) && !then.version(op).successors.empty()))) {
      historyOf(op, born).lowerings.push_back(born);
    }
  }
}

OpId Unlowered::namesakeAt(const Snapshot &ir, OpId function) {
  if (ir.contains(function))
    return function;
  for (const OpId op : ir.trace().opsWithSymbol(ir.form(function).symbol))
    if (ir.contains(op) && ir.is(op, FormFlag::Function) && ir.parent(op) == ir.parent(function))
      return op;
  return OpId::None;
}

StepIndex Unlowered::stepFor(OpId function) const {
  const auto found = histories_.find(ir_.form(function).symbol);
  if (found == histories_.end())
    return ir_.step();
  const auto &[lastChange, lowerings] = found->second;
  const auto first = std::ranges::upper_bound(lowerings, lastChange);
  if (first == lowerings.end())
    return ir_.step();
  const Trace &trace = ir_.trace();
  StepIndex step = *first - 1;
  while (step > lastChange && trace.step(step).pass == trace.step(*first).pass)
    --step;
  return exists(namesakeAt({trace, step}, function)) ? step : ir_.step();
}

const Unlowered::Function &Unlowered::of(OpId function) {
  const auto [entry, isNew] = functions_.try_emplace(function);
  Function &own = entry->second;
  if (!isNew)
    return own;
  const Snapshot then(ir_.trace(), stepFor(function));
  own.op = namesakeAt(then, function);
  own.ownership = &ownerships_.try_emplace(then.step(), then).first->second;
  own.allocations = own.ownership->of(own.op);
  if (then.step() == ir_.step())
    return own;
  if (!sites_)
    sites_ = sitesOf(ir_.trace());
  std::erase_if(own.allocations, [this](const Allocation &each) {
    const auto site = std::ranges::lower_bound(*sites_, each.op, {}, &Site::op);
    return site != sites_->end() && site->op == each.op && !site->countsAt(ir_.step());
  });
  return own;
}

} // namespace irscope::analysis
