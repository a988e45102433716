#include "query/Sizes.h"
#include "query/findings/Finders.h"

#include <set>

namespace irscope::query {
namespace {

/// The recorder sees the deallocs in a loop, but not into the functions that it calls.
CrossingRow withCalleesFrees(const Snapshot &ir, Ownership &ownership, CrossingRow row) {
  if (row.hazard != Hazard::None || !ir.contains(row.crossed) ||
      !ir.is(row.crossed, FormFlag::Loop))
    return row;
  const OpId hoisted = ir.trace().step(row.step).subject;
  const std::vector<Allocation> &all = ownership.of(ir.function(row.crossed));
  for (const Allocation &each :
       std::ranges::equal_range(all, ir.trace().result(hoisted, 0), {}, &Allocation::value))
    for (const OpId free : each.fate->frees)
      if (ir.is(free, FormFlag::Call) && ir.encloses(row.crossed, free))
        return {row.step, row.crossed, Hazard::Dealloc, free};
  return row;
}

} // namespace

void findUnsafeHoists(Evidence &evidence, std::vector<Finding> &findings) {
  const Snapshot &ir = evidence.last;
  const Trace &trace = ir.trace();
  const Namer name(trace);
  std::set<std::pair<StepIndex, Hazard>> reported;
  for (const CrossingRow &crossing : trace.all(&Batch::crossings)) {
    const CrossingRow row = withCalleesFrees(ir, evidence.ownership, crossing);
    // Nothing is shared between the iterations of a loop that has only one.
    if (row.hazard == Hazard::None || row.hazard > Hazard::Escape ||
        tripsOf(Snapshot(trace, row.step), row.crossed).exact().value_or(2) < 2 ||
        !reported.emplace(row.step, row.hazard).second)
      continue;
    const StepRow &step = trace.step(row.step);
    Finding finding{"", step.function, step.subject, row.step, {}, true};
    finding.explanation << name(trace.result(step.subject, 0)) << " was hoisted out of "
                        << name(row.crossed);
    if (row.hazard == Hazard::Parallel) {
      finding.kind = "hoisted-past-parallel";
      finding.explanation
          << ", so iterations that run at the same time now share one buffer: a race.";
    } else if (row.hazard == Hazard::Dealloc) {
      finding.kind = "hoisted-past-dealloc";
      finding.explanation
          << " but " << name(row.witness)
          << " stayed in it, so the second iteration uses and frees a freed buffer.";
    } else {
      finding.kind = "hoisted-escaping-buffer";
      finding.explanation << " although " << name(row.witness)
                          << " stores the buffer itself, so all iterations now store the same one.";
    }
    findings.push_back(std::move(finding));
  }
}

} // namespace irscope::query
