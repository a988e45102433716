#include "explain/findings/Finders.h"
#include "explain/passes/Schedules.h"

#include <set>

namespace irscope::explain {

void findSilencedFailures(const Snapshot &last, std::vector<Finding> &findings) {
  const Trace &trace = last.trace();
  // An op in a loop of the schedule may fail in the same way any number of times.
  std::set<std::tuple<StringId, uint32_t, StringId>> seen;
  for (const TransformRow &row : trace.rows<TransformRow>())
    if (!row.onlyMatches && analysis::isSilenced(trace, row) &&
        seen.emplace(row.file, row.line, row.message).second)
      findings.push_back({"silenced-failure", OpId::None, exists(row.op) ? row.op : OpId::Root,
                          row.step, failureOf(trace, row)});
}

} // namespace irscope::explain
