#include "explain/bufferization/Materializations.h"
#include "explain/findings/Finders.h"

namespace irscope::explain {

void findLeftovers(const Snapshot &last, std::vector<Finding> &findings) {
  for (const OpId op : last.trace().opsBorn())
    if (last.contains(op) && last.is(op, FormFlag::Materializes))
      findings.push_back({"leftover-materialization", last.function(op), op,
                          last.trace().bornAt(op), explainLeftover(last, op)});
}

} // namespace irscope::explain
