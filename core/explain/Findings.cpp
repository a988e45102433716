#include "explain/Findings.h"

#include "explain/IdlePasses.h"
#include "explain/findings/Finders.h"
#include "trace/Sorting.h"

namespace irscope::explain {

std::vector<Finding> findingsOf(const Recording &recording) {
  const Snapshot last(recording.trace, recording.trace.stepCount());
  std::vector<Finding> findings;
  const auto find = [&](auto finder, bool isAboutResult) {
    const size_t known = findings.size();
    if (!isAboutResult || recording.succeeded())
      finder(last, findings);
    for (Finding &each : std::span(findings).subspan(known))
      each.isAboutResult = isAboutResult;
  };
#define IRSCOPE_FINDER(name, isAboutResult) find(name, isAboutResult);
#include "explain/findings/Finders.def"
#undef IRSCOPE_FINDER
  for (const IdlePass &idle : idlePassesOf(recording))
    if (idle.hasCause)
      findings.push_back(
          {"pass-did-nothing", last.function(idle.op), idle.op, idle.step, idle.explanation});
  sortStably(findings,
             [](const Finding &each) { return std::tuple(each.step, each.op, each.kind); });
  return findings;
}

} // namespace irscope::explain
