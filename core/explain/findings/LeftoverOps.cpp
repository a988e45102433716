#include "analysis/findings/LeftoverOps.h"

#include "analysis/provenance/Lineage.h"
#include "explain/findings/Finders.h"
#include "input/Lowerings.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::explain {

void findLeftoverOps(const Recording &recording, std::vector<Finding> &findings) {
  const Trace &trace = recording.trace;
  const Snapshot last(trace, trace.stepCount());
  for (const analysis::LeftoverOps &left : analysis::leftoverOpsOf(recording)) {
    const std::vector<OpId> history = analysis::lineage(trace, left.first);
    const StepIndex born = trace.bornAt(*std::ranges::find(
        history, trace.opName(left.first), [&](OpId op) { return trace.opName(op); }));
    Sentence sentence;
    sentence << Namer(trace)(left.first)
             << (left.count > 1 ? concat(" and ", left.count - 1, " more like it are") : " is")
             << " left, so the result does not translate to LLVM IR.";
    if (born > 0)
      sentence << " " << passName(trace, born) << " made it at " << Namer::step(born) << ".";
    if (const auto usual = input::loweringsOf(left.kind); !usual.empty())
      sentence << " Not tried: " << (usual[0]->isTransform() ? "the transform op " : "")
               << literal(usual[0]->name()) << " is its usual lowering.";
    else if (left.isSchedule())
      sentence
          << " Not tried: move the schedule to a file of its own, for transform-preload-library.";
    findings.push_back(
        {"leftover-op", last.function(left.first), left.first, born, sentence, false, true});
  }
}

} // namespace irscope::explain
