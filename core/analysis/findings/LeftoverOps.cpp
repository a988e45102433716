#include "analysis/findings/LeftoverOps.h"

#include "analysis/passes/Repairability.h"
#include "input/Lowerings.h"
#include "trace/Snapshot.h"

namespace irscope::analysis {

std::vector<LeftoverOps> leftoverOpsOf(const Recording &recording) {
  if (!recording.succeeded() || !recording.origin.compiler.empty() ||
      !input::aimsAtLlvm(recording.origin.pipeline))
    return {};
  const Trace &trace = recording.trace;
  const Snapshot last(trace, trace.stepCount());
  const auto isTensor = [&](ValueId value) { return last.type(value).kind == TypeKind::Tensor; };
  std::vector<LeftoverOps> found;
  last.walk(OpId::Root, [&](OpId op) {
    const std::string_view name = trace.opName(op);
    if (input::translatesToLlvm(name) || name == kUnrealizedCast)
      return true;
    // A terminator goes when the op around it does.
    if (last.is(op, FormFlag::Terminator) && last.version(op).successors.empty() &&
        !input::translatesToLlvm(trace.opName(last.parent(op))))
      return true;
    std::string kind = input::kindOfOp(name, std::ranges::any_of(last.definedBy(op), isTensor) ||
                                                 isTensor(last.operand(op, 0)));
    auto same = std::ranges::find(found, kind, &LeftoverOps::kind);
    if (same == found.end())
      same = found.insert(same, {std::move(kind), op});
    ++same->count;
    return !same->isSchedule() && !name.starts_with("linalg.");
  });
  return found;
}

} // namespace irscope::analysis
