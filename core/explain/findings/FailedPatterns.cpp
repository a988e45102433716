#include "explain/findings/Finders.h"
#include "explain/stepping/Headline.h"

namespace irscope::explain {

void findFailedPatterns(const Snapshot &last, std::vector<Finding> &findings) {
  const Trace &trace = last.trace();
  for (const FailedPatternRow &row : trace.rows<FailedPatternRow>())
    findings.push_back({"pattern-edited-and-failed", trace.step(row.step).function,
                        trace.step(row.step).subject, row.step, sentenceFor(trace, row)});
}

} // namespace irscope::explain
