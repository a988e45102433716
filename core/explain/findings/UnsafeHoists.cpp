#include "analysis/findings/UnsafeHoists.h"
#include "explain/findings/Finders.h"

namespace irscope::explain {

void findUnsafeHoists(const Snapshot &last, std::vector<Finding> &findings) {
  using Hazard = analysis::UnsafeHoist::Hazard;
  const Trace &trace = last.trace();
  const Namer name(trace);
  for (const analysis::UnsafeHoist &hoist : analysis::unsafeHoistsOf(trace)) {
    Finding finding{"hoisted-past-parallel", hoist.function, hoist.op, hoist.step, {}, true};
    Sentence &sentence = finding.explanation;
    sentence << name(trace.result(hoist.op, 0)) << " was hoisted out of " << name(hoist.crossed);
    switch (hoist.hazard) {
    case Hazard::Parallel:
      sentence << ", so iterations that run at the same time now share one buffer: a race.";
      break;
    case Hazard::Tasks:
      sentence << ", which does not wait for " << name(hoist.witness)
               << ", so tasks that run at the same time now share one buffer: a race.";
      break;
    case Hazard::Freed:
      finding.kind = "hoisted-past-dealloc";
      sentence << " but " << name(hoist.witness)
               << " stayed in it, so the second iteration uses and frees a freed buffer.";
      break;
    case Hazard::Stored:
      finding.kind = "hoisted-escaping-buffer";
      sentence << " although " << name(hoist.witness)
               << " stores the buffer itself, so all iterations now store the same one.";
      break;
    case Hazard::Carried:
      finding.kind = "hoisted-escaping-buffer";
      sentence << " although " << name(hoist.witness)
               << " hands it to the next iteration, which now writes the buffer that it was given.";
      break;
    }
    findings.push_back(std::move(finding));
  }
}

} // namespace irscope::explain
