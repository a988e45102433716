#include "analysis/findings/Leaks.h"

#include "analysis/memory/BranchLoops.h"
#include "analysis/memory/Paths.h"
#include "analysis/memory/Unlowered.h"

namespace irscope::analysis {
namespace {

OpId repeatingLoopAround(const Snapshot &ir, OpId op) {
  const Snapshot settled(ir.trace(), settledAt(ir.trace(), op, ir.step()));
  // A loop of one iteration may have been folded away around the op since.
  for (const Snapshot &each : {ir, settled})
    for (const OpId outer : each.ancestors(op))
      if (each.is(outer, FormFlag::Loop) && mostTripsOf(each, outer).value_or(2) > 1)
        return outer;
  return OpId::None;
}

/// Each iteration makes one, and what frees it stands outside the loop.
bool outgrowsItsFrees(const Snapshot &ir, const Allocation &each, OpId loop) {
  return exists(loop) && ir.parent(each.op) == loop &&
         std::ranges::none_of(each.frees(), [&](OpId free) { return ir.encloses(loop, free); });
}

std::optional<Leak> leakOf(const Snapshot &ir, OpId function, const Allocation &each,
                           BranchLoops &branchLoops) {
  if (!each.isOnHeap || each.fate == Fate::Escapes)
    return std::nullopt;
  OpId loop = repeatingLoopAround(ir, each.op);
  if (each.fate == Fate::Freed && !outgrowsItsFrees(ir, each, loop))
    return std::nullopt;
  // A loop op that became branches had its trip count looked at.
  if (!exists(loop) && ir.trace().bornAt(ir.lastOp(ir.block(each.op))) == 0)
    loop = branchLoops.branchBackTo(ir, each.op);
  if (!exists(loop) && each.fate == Fate::Returned)
    return std::nullopt;
  Leak leak{function, each.op, each.value, bytesOf(ir, each.value), Leak::Freed::OnlyTheLast, loop};
  if (each.fate == Fate::Unfreed) {
    leak.freed = Leak::Freed::Never;
  } else if (each.fate == Fate::SometimesFreed) {
    leak.freed = Leak::Freed::Sometimes;
    leak.free = std::ranges::min(each.frees());
    leak.condition = each.freedIf;
  }
  return leak;
}

} // namespace

std::vector<Leak> leaksOf(const Snapshot &ir) {
  Unlowered unlowered(ir);
  std::vector<Leak> leaks;
  BranchLoops branchLoops;
  for (const OpId function : ir.functions()) {
    const Unlowered::Function &own = unlowered.of(function);
    for (const Allocation &each : own.allocations)
      if (std::optional<Leak> leak = leakOf(own.ownership->ir(), function, each, branchLoops))
        leaks.push_back(std::move(*leak));
  }
  return leaks;
}

bool hasDeallocationPass(const Trace &trace) {
  return std::ranges::any_of(
      trace.passes(), [&](PassId pass) { return trace.pass(pass).role == PassRole::Deallocation; });
}

} // namespace irscope::analysis
