#include "views/ir/OpLabels.h"

#include "client/Files.h"
#include "explain/passes/Schedules.h"

namespace irscope::views {

OpLabels::OpLabels(const Snapshot &ir, StepIndex step) : ir_(ir), superseded_(ir) {
  const Trace &trace = ir.trace();
  const TransformRow *transform = analysis::transformAt(trace, step);
  if (!transform)
    return;
  if (ir.step() == step && exists(transform->op))
    scheduled_[transform->op] << "this step";
  for (const analysis::Handle &handle : analysis::handlesOf(trace, *transform))
    for (const HandleRow &row : handle.payload)
      if (ir.contains(row.op) && (!handle.isResult || ir.step() == step))
        scheduled_[row.op] << client::qt(explain::nameOf(trace, handle).text);
}

QStringList OpLabels::of(OpId op) const {
  if (ir_ && isReplaced(op) && !isReplaced(ir_->parent(op)))
    return {"replaced"};
  const auto found = scheduled_.find(op);
  return found == scheduled_.end() ? QStringList() : found->second;
}

std::vector<OpId> OpLabels::scheduled() const {
  std::vector<OpId> ops;
  ops.reserve(scheduled_.size());
  for (const auto &[op, labels] : scheduled_)
    ops.push_back(op);
  return ops;
}

} // namespace irscope::views
