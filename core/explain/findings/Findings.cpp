#include "explain/findings/Findings.h"

#include "explain/findings/Finders.h"
#include "explain/passes/IdlePasses.h"
#include "support/Sorting.h"
#include "trace/Snapshot.h"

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
  findLeftoverOps(recording, findings);
  for (const IdlePass &idle : idlePassesOf(recording))
    if (idle.hasCause)
      findings.push_back(
          {"pass-did-nothing", last.function(idle.op), idle.op, idle.step, idle.explanation});
  sortStably(findings,
             [](const Finding &each) { return std::tuple(each.step, each.op, each.kind); });
  return findings;
}

bool addsUnsafeFinding(const Recording &before, const Recording &after) {
  std::map<std::pair<std::string_view, std::string_view>, int> growth;
  for (const auto &[recording, sign] : {std::pair(&before, -1), {&after, 1}})
    for (const Finding &finding : findingsOf(*recording))
      if (finding.isUnsafe)
        growth[{finding.kind, Snapshot(recording->trace, finding.step).symbol(finding.function)}] +=
            sign;
  return std::ranges::any_of(std::views::values(growth), [](int count) { return count > 0; });
}

} // namespace irscope::explain
