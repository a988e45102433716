#include "query/Findings.h"

#include "query/findings/Finders.h"

namespace irscope::query {

std::vector<OpId> opsNamed(const Snapshot &ir, std::initializer_list<std::string_view> names) {
  std::vector<OpId> ops;
  for (uint32_t id = 1; id <= ir.trace().opCount(); ++id)
    if (std::ranges::find(names, ir.trace().opName(OpId{id})) != names.end() &&
        ir.contains(OpId{id}))
      ops.push_back(OpId{id});
  return ops;
}

std::vector<Finding> findingsOf(const Recording &recording) {
  Evidence evidence{{recording.trace, recording.trace.stepCount()}};
  std::vector<Finding> findings;
#define IRSCOPE_FINDER(name, needsSuccess)                                                         \
  if (!(needsSuccess) || recording.succeeded())                                                    \
    name(evidence, findings);
#include "query/findings/Finders.def"
#undef IRSCOPE_FINDER
  std::ranges::sort(findings, {},
                    [](const Finding &each) { return std::tuple(each.step, each.op, each.kind); });
  return findings;
}

} // namespace irscope::query
