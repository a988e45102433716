#include "analysis/playback/WhatIfs.h"

#include "analysis/memory/AllocationSites.h"

namespace irscope::analysis {

OpId loopAround(const Snapshot &ir, OpId op) {
  for (const OpId outer : ir.ancestors(op))
    if (ir.is(outer, FormFlag::Loop))
      return outer;
  return OpId::None;
}

WhatIf whatIfOn(const Snapshot &ir, OpId op) {
  const std::optional<EntryKind> kind =
      exists(op) && ir.contains(op) ? entryKindOf(ir.trace(), op) : std::nullopt;
  if (kind && copies(*kind))
    return {WhatIf::Kind::WithoutCopy, op};
  if (kind && allocates(*kind) && exists(loopAround(ir, op)))
    return {WhatIf::Kind::Hoisted, op};
  return {};
}

std::vector<WhatIf> whatIfsOf(const Trace &trace, const Playback &playback) {
  const Snapshot ir(trace, playback.request.step);
  std::vector<WhatIf> all;
  std::unordered_set<OpId> seen;
  for (const ExecutedOp &moment : playback.moments)
    if (seen.insert(moment.op).second)
      if (const WhatIf whatIf = whatIfOn(ir, moment.op); whatIf != WhatIf())
        all.push_back(whatIf);
  return all;
}

} // namespace irscope::analysis
