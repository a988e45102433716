#include "explain/provenance/History.h"

#include "analysis/memory/AllocationSites.h"
#include "analysis/provenance/Ancestry.h"
#include "explain/bufferization/Causes.h"
#include "explain/stepping/Headline.h"
#include "trace/Changes.h"

namespace irscope::explain {

using namespace analysis;

Sentence describe(const Trace &trace, const Event &event) {
  const Namer name(trace);
  if (event.kind == "source")
    return Sentence() << name(event.op) << " is in the input";
  if (event.kind == "fused")
    return Sentence() << name(event.op) << " is fused into " << name(event.into);
  if (event.kind.ends_with("place"))
    return titleOf(trace, event.step);
  return Sentence() << name.name(event.op) << " is " << event.kind << ": "
                    << titleOf(trace, event.step);
}

Sentence whyIsItHere(const Trace &trace, OpId op) {
  const Namer name(trace);
  const StepIndex born = trace.bornAt(op);
  if (born == 0)
    return Sentence() << name(op) << " is in the input.";
  if (entryKindOf(trace, op) || trace.step(born).kind == StepKind::CopyInsertion)
    if (const Reason reason = reasonFor(trace, op); reason.cause != Cause::Unknown)
      return sentenceFor(trace, reason);
  Sentence sentence;
  sentence << passName(trace, born) << " made it at " << Namer::step(born) << " ("
           << titleOf(trace, born) << ")";
  if (const std::vector<OpId> sources = ancestryOf(trace, op).sources; !sources.empty())
    sentence << "; it goes back to " << listed(name.all(sources));
  return sentence << ".";
}

} // namespace irscope::explain
