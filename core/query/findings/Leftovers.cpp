#include "query/Materializations.h"
#include "query/findings/Finders.h"

namespace irscope::query {

void findLeftovers(Evidence &evidence, std::vector<Finding> &findings) {
  const Snapshot &ir = evidence.last;
  for (const OpId op : opsNamed(ir, {"bufferization.to_buffer", "bufferization.to_tensor"}))
    findings.push_back({"leftover-materialization", ir.function(op), op, ir.trace().bornAt(op),
                        explainLeftover(ir, op)});
}

} // namespace irscope::query
