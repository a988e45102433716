#include "query/Ownership.h"
#include "query/Sizes.h"
#include "query/findings/Finders.h"
#include "trace/Text.h"

namespace irscope::query {
namespace {

bool deallocates(const Trace &trace) {
  return std::ranges::any_of(trace.all(&Batch::passes), [&](const PassRow &pass) {
    return trace.text(pass.name) == "ownership-based-buffer-deallocation";
  });
}

OpId loopAround(const Trace &trace, OpId op) {
  const Snapshot ir(trace, settledAt(trace, op));
  const Snapshot last(trace, trace.stepCount());
  // A loop of one iteration may have been folded away around the op since.
  for (const Snapshot &each : {last, ir})
    for (const OpId outer : each.ancestors(op))
      if (each.is(outer, FormFlag::Loop) && tripsOf(each, outer).exact().value_or(2) > 1)
        return outer;
  return OpId::None;
}

} // namespace

void findLeaks(const Snapshot &ir, std::vector<Finding> &findings) {
  const Trace &trace = ir.trace();
  const Namer name(trace);
  const bool shouldBeFreed = deallocates(trace);
  Ownership ownership(ir);
  std::vector<Sentence::Piece> unfreed;
  Finding shared{"no-deallocation"};
  for (const OpId function : ir.functions())
    for (const Allocation &each : ownership.of(function)) {
      if (!each.isOnHeap || !each.frees.empty() || each.escapes)
        continue;
      const OpId loop = loopAround(trace, each.op);
      if (!exists(loop) && each.isReturned)
        continue;
      if (!exists(loop) && !shouldBeFreed) {
        if (unfreed.empty())
          shared = {shared.kind, function, each.op, trace.bornAt(each.op)};
        unfreed.push_back(name(each.value));
        continue;
      }
      Sentence sentence;
      sentence << name(each.op) << " makes the new buffer " << name(each.value) << " ("
               << bytesOf(ir, each.value).asBytes() << ")";
      if (exists(loop))
        sentence << " on each iteration of " << name(loop);
      sentence << ", and nothing frees " << (each.isReturned ? "any but the last." : "it.");
      findings.push_back({"leak", function, each.op, trace.bornAt(each.op), sentence});
    }
  if (unfreed.empty())
    return;
  shared.explanation << "The pipeline has no deallocation pass, so "
                     << counted(unfreed.size(), "buffer") << (unfreed.size() > 1 ? " are" : " is")
                     << " never freed: " << listed(unfreed) << ".";
  findings.push_back(std::move(shared));
}

} // namespace irscope::query
