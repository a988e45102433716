#include "analysis/passes/Repairability.h"

#include "support/Strings.h"
#include "trace/Snapshot.h"

#include "analysis/findings/LeftoverOps.h"
#include "input/Lowerings.h"
#include <set>

namespace irscope::analysis {

bool mayBeRepaired(const Recording &recording) {
  if (!recording.succeeded())
    return recording.ending().status != Status::Limit;
  if (!std::ranges::all_of(leftoverOpsOf(recording), &LeftoverOps::isSchedule))
    return true;
  const Trace &trace = recording.trace;
  const Snapshot last(trace, trace.stepCount());
  bool hasCasts = false;
  last.walk(OpId::Root, [&](OpId op) {
    hasCasts |= trace.opName(op) == kUnrealizedCast && trace.bornAt(op) > 0;
    return !hasCasts;
  });
  std::set<StringId> makers;
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (trace.opsBornAt(step).size() > 0)
      makers.insert(trace.pass(trace.step(step).pass).name);
  if (hasCasts || makers.empty())
    return hasCasts;
  const uint32_t lastAtWork = trace.pass(trace.step(trace.stepCount()).pass).position;
  return std::ranges::any_of(trace.passes(), [&](PassId id) {
    const PassRow &pass = trace.pass(id);
    return pass.position < lastAtWork && input::isLowering(trace.text(pass.name)) &&
           !makers.contains(pass.name);
  });
}

} // namespace irscope::analysis
