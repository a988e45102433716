#include "analysis/findings/SelfCopies.h"
#include "analysis/memory/AllocationSites.h"
#include "explain/findings/Finders.h"

namespace irscope::explain {

void findSelfCopies(const Snapshot &last, std::vector<Finding> &findings) {
  const Namer name(last.trace());
  for (const OpId copy : analysis::selfCopiesOf(last)) {
    const auto [source, target] = analysis::transferOf(last, copy);
    Sentence sentence;
    sentence << name(copy) << " copies " << name(source) << " onto ";
    if (source == target)
      sentence << "itself, so it does nothing.";
    else
      sentence << name(target) << ", which is the same memory, so it does nothing.";
    findings.push_back(
        {"self-copy", last.function(copy), copy, last.trace().bornAt(copy), sentence});
  }
}

} // namespace irscope::explain
