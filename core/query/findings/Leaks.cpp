#include "query/Sizes.h"
#include "query/findings/Finders.h"
#include "trace/Text.h"

#include <set>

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

/// The branch that leads back to the block of `op`, or None.
OpId branchBackTo(const Snapshot &ir, OpId op) {
  const BlockId home = ir.block(op);
  std::vector<BlockId> open{home};
  std::set<BlockId> seen;
  while (!open.empty()) {
    const OpId branch = ir.lastOp(open.back());
    open.pop_back();
    for (const ReferenceRow &successor : ir.version(branch).successors) {
      if (BlockId{successor.id} == home)
        return branch;
      if (seen.insert(BlockId{successor.id}).second)
        open.push_back(BlockId{successor.id});
    }
  }
  return OpId::None;
}

/// Each iteration makes one, and what frees it stands outside the loop.
bool outgrowsItsFrees(const Snapshot &ir, const Allocation &each, OpId loop) {
  return exists(loop) && ir.parent(each.op) == loop &&
         std::ranges::none_of(each.fate->frees, [&](OpId free) { return ir.encloses(loop, free); });
}

} // namespace

void findLeaks(Evidence &evidence, std::vector<Finding> &findings) {
  const Snapshot &ir = evidence.last;
  const Trace &trace = ir.trace();
  const Namer name(trace);
  const bool shouldBeFreed = deallocates(trace);
  std::vector<Sentence::Piece> unfreed;
  Finding shared{"no-deallocation"};
  for (const OpId function : ir.functions())
    for (const Allocation &each : evidence.ownership.of(function)) {
      if (!each.isOnHeap || each.fate->escapes)
        continue;
      OpId loop = loopAround(trace, each.op);
      if (!each.fate->frees.empty() && !outgrowsItsFrees(ir, each, loop))
        continue;
      // A loop op that became branches had its trip count looked at.
      if (!exists(loop) && trace.bornAt(ir.lastOp(ir.block(each.op))) == 0)
        loop = branchBackTo(ir, each.op);
      if (!exists(loop) && each.fate->isReturned)
        continue;
      if (!exists(loop) && !shouldBeFreed) {
        if (unfreed.empty())
          shared = {shared.kind, function, each.op, trace.bornAt(each.op)};
        unfreed.push_back(name(each.value));
        unfreed.back().text +=
            function == shared.function ? "" : concat(" in @", ir.symbol(function));
        continue;
      }
      Sentence sentence;
      sentence << name(each.op) << " makes the new buffer " << name(each.value) << " ("
               << bytesOf(ir, each.value).asBytes() << ")";
      if (exists(loop))
        sentence << " on each iteration of "
                 << (ir.is(loop, FormFlag::Loop) ? "" : "the loop closed by ") << name(loop);
      sentence << ", and nothing frees "
               << (each.fate->isReturned || !each.fate->frees.empty() ? "any but the last."
                                                                      : "it.");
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
