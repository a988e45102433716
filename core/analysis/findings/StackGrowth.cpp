#include "analysis/findings/StackGrowth.h"

#include "analysis/memory/BranchLoops.h"
#include "analysis/provenance/Lineage.h"

#include <map>

namespace irscope::analysis {
namespace {

bool allocatesOnStack(const Trace &trace, OpId op) {
  return trace.form(trace.bestForm(op)).has(FormFlag::OnStack);
}

/// The ops around `op` as far as the one whose end frees the stack, innermost first.
std::vector<OpId> insideScope(const Snapshot &ir, OpId op) {
  std::vector<OpId> outer = ir.ancestors(op);
  outer.erase(std::ranges::find_if(outer,
                                   [&](OpId each) {
                                     return ir.is(each, FormFlag::Function) ||
                                            (ir.is(each, FormFlag::AllocationScope) &&
                                             !ir.is(each, FormFlag::Loop));
                                   }),
              outer.end());
  return outer;
}

/// The innermost loop around `op`, or the branch that closes one.
OpId repeaterOf(const Snapshot &ir, OpId op, BranchLoops &branchLoops) {
  std::vector<OpId> chain = insideScope(ir, op);
  chain.insert(chain.begin(), op);
  for (const OpId each : chain) {
    if (ir.is(each, FormFlag::Loop) && mostTripsOf(ir, each).value_or(2) > 1)
      return each;
    if (ir.block(each) != ir.entry(ir.parent(each), 0))
      if (const OpId branch = branchLoops.branchBackTo(ir, each); exists(branch))
        return branch;
  }
  return OpId::None;
}

/// The pairs of ops that save the stack and restore it.
class Restores {
public:
  explicit Restores(const Snapshot &ir) : ir_(ir) {
    for (const OpId op : ir.trace().opsBorn())
      if (ir.contains(op) && ir.is(op, FormFlag::RestoresStack))
        byBlock_[ir.block(op)].push_back(op);
  }

  /// Whether a pair is around `op`, and in a loop itself.
  [[nodiscard]] bool cover(OpId op, BranchLoops &branchLoops) const {
    const auto saveOf = [&](OpId restore) { return ir_.definer(ir_.operand(restore, 0)); };
    const auto isAround = [&](OpId restore) {
      return ir_.precedes(saveOf(restore), op) && ir_.precedes(op, restore);
    };
    if (const auto near = byBlock_.find(ir_.block(op));
        near != byBlock_.end() && std::ranges::any_of(near->second, [&](OpId restore) {
          return ir_.block(saveOf(restore)) == near->first && isAround(restore);
        }))
      return true;
    return std::ranges::any_of(byBlock_, [&](const auto &block) {
      return std::ranges::any_of(block.second, [&](OpId restore) {
        return isAround(restore) && exists(repeaterOf(ir_, saveOf(restore), branchLoops));
      });
    });
  }

private:
  Snapshot ir_;
  std::map<BlockId, std::vector<OpId>> byBlock_;
};

/// Takes the size and the trips from before the op and its loops were lowered. Null if it turns out
/// to run once.
std::optional<StackGrowth> measured(const Snapshot &ir, StackGrowth growth,
                                    BranchLoops &branchLoops) {
  const Trace &trace = ir.trace();
  bool hasTrips = false;
  for (OpId op = growth.op; exists(op) && allocatesOnStack(trace, op);
       op = predecessor(trace, op)) {
    const StepIndex lastSeen = std::min(ir.step(), trace.erasedAt(op) - 1);
    const Snapshot settled(trace, settledAt(trace, op, lastSeen));
    growth.step = trace.bornAt(op);
    if (!growth.bytes.exact() && settled.isShaped(trace.result(op, 0))) {
      growth.unlowered = op;
      growth.bytes = bytesOf(settled, op);
    }
    for (const Snapshot &past : {Snapshot(trace, lastSeen), settled}) {
      std::vector<OpId> loops = insideScope(past, op);
      std::erase_if(loops, [&](OpId each) { return !past.is(each, FormFlag::Loop); });
      if (hasTrips || loops.empty())
        continue;
      hasTrips = true;
      growth.loop = repeaterOf(past, op, branchLoops);
      growth.runs = {};
      for (const OpId loop : loops)
        growth.runs *= tripsOf(past, loop);
    }
  }
  return exists(growth.loop) ? std::optional(growth) : std::nullopt;
}

} // namespace

std::vector<StackGrowth> stackGrowthOf(const Snapshot &ir) {
  std::vector<StackGrowth> found;
  std::optional<Restores> restores;
  BranchLoops branchLoops;
  const Quantity unknown{1, {"?"}};
  for (const OpId op : ir.trace().opsBorn()) {
    if (!allocatesOnStack(ir.trace(), op) || !ir.contains(op))
      continue;
    const OpId loop = repeaterOf(ir, op, branchLoops);
    if (!exists(loop))
      continue;
    if (!restores)
      restores.emplace(ir);
    if (!restores->cover(op, branchLoops))
      if (std::optional<StackGrowth> growth =
              measured(ir, {op, op, loop, 0, unknown, unknown}, branchLoops))
        found.push_back(std::move(*growth));
  }
  return found;
}

} // namespace irscope::analysis
