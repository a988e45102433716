#include "explain/Findings.h"

#include "explain/findings/Finders.h"

namespace irscope::explain {

std::vector<Finding> findingsOf(const Recording &recording) {
  const Snapshot last(recording.trace, recording.trace.stepCount());
  std::vector<Finding> findings;
#define IRSCOPE_FINDER(name, needsSuccess)                                                         \
  if (!(needsSuccess) || recording.succeeded())                                                    \
    name(last, findings);
#include "explain/findings/Finders.def"
#undef IRSCOPE_FINDER
  std::ranges::sort(findings, {},
                    [](const Finding &each) { return std::tuple(each.step, each.op, each.kind); });
  return findings;
}

} // namespace irscope::explain
