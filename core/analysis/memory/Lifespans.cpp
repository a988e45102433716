#include "analysis/memory/Lifespans.h"

#include <utility>

namespace irscope::analysis {

Lifespans::Lifespans(const Snapshot &ir, const Positions &positions,
                     const std::vector<Allocation> &allocations)
    : ir_(ir), positions_(positions) {
  std::set<std::pair<const Uses *, OpId>> fed;
  for (const Allocation &buffer : allocations)
    for (const auto &uses : std::span(buffer.uses).subspan(1))
      fed.emplace(uses.get(), ir.parent(buffer.op));
  const Uses *previous = nullptr;
  for (const auto &[uses, parent] : fed) {
    if (std::exchange(previous, uses) == uses)
      continue;
    for (const auto &[free, guard] : uses->frees)
      if (const OpId loop = ir.parent(free); !exists(guard) && ir.is(loop, FormFlag::Loop) &&
                                             fed.contains({uses, loop}) &&
                                             mostTripsOf(ir, loop).value_or(2) > 1)
        freesOf(*uses).takeovers.insert(positions.spanOf(loop).first);
  }
}

/// A free, or an op that finds out for one which buffer it has.
bool Lifespans::onlyFrees(OpId user) const {
  const Rows<FlowRow> flows = ir_.facts<FlowRow>(user);
  return (ir_.is(user, FormFlag::Frees) && !ir_.is(user, FormFlag::Allocates)) ||
         exists(ir_.operand(user, OperandRole::AddressTaken)) ||
         (!flows.empty() && flows.front().isView());
}

uint32_t Lifespans::lastUse(const Allocation &buffer, bool withFrees) {
  if (buffer.fate == Fate::Escapes)
    return positions_.length() - 1;
  withFrees |= buffer.fate != Fate::Freed && buffer.fate != Fate::SometimesFreed;
  const BlockId home = ir_.block(buffer.op);
  uint32_t last = positions_.spanOf(buffer.op).first;
  for (const auto &uses : buffer.uses) {
    const auto [entry, isNew] = lastUsers_.try_emplace({uses.get(), withFrees});
    if (isNew) {
      std::vector<OpId> users = uses->all;
      if (!withFrees)
        std::erase_if(users, [this](OpId user) { return onlyFrees(user); });
      entry->second = positions_.lastOf(users);
    }
    last = std::max(last, positions_.lastUse(home, entry->second));
  }
  return last;
}

Lifespans::SharedFrees &Lifespans::freesOf(const Uses &uses) {
  const auto [entry, isNew] = frees_.try_emplace(&uses);
  SharedFrees &shared = entry->second;
  for (const GuardedOp &free : isNew ? std::span(uses.frees) : std::span<const GuardedOp>()) {
    const uint32_t position = positions_.spanOf(free.op).last;
    shared.last = std::max(shared.last, position);
    for (const OpId outer : ir_.ancestors(free.op))
      if (ir_.is(outer, FormFlag::Loop))
        shared.inLoops[outer] = std::max(shared.inLoops[outer], position);
  }
  return shared;
}

void Lifespans::addRelease(const Allocation &buffer, LiveRange &range) {
  const Uses &own = *buffer.uses.front();
  std::vector<OpId> frees(own.frees.size());
  std::ranges::transform(own.frees, frees.begin(), &GuardedOp::op);
  range.until =
      std::max(range.from, positions_.lastUse(ir_.block(buffer.op), positions_.lastOf(frees)));
  for (const auto &[free, guard] : own.frees)
    if (const OpId parent = ir_.parent(free); !exists(guard) && parent != ir_.parent(buffer.op) &&
                                              ir_.is(parent, FormFlag::Conditional) &&
                                              ir_.block(parent) == ir_.block(buffer.op))
      range.gaps.push_back(
          {positions_.spanOf(free).last + 1,
           std::min(positions_.spanOf(ir_.lastOp(ir_.block(free))).last, range.until)});
  if (!frees.empty() && (buffer.uses.size() == 1 || !own.isCompared))
    return;

  // It is freed under another name, perhaps only after it has left its loop.
  const std::vector<OpId> outer = ir_.ancestors(buffer.op);
  const uint32_t last = lastUse(buffer);
  uint32_t until = range.until;
  for (const auto &uses : std::span(buffer.uses).subspan(1)) {
    const SharedFrees &shared = freesOf(*uses);
    const auto takeover = shared.takeovers.upper_bound(range.from);
    until = std::max(until, takeover == shared.takeovers.end() ? last : *takeover);
    for (const OpId loop : outer)
      if (const auto free = shared.inLoops.find(loop); free != shared.inLoops.end())
        range.recycled.emplace_back(*free);
  }
  range.until = until;
}

LiveRange Lifespans::liveRangeOf(const Allocation &buffer) {
  const uint32_t position = positions_.spanOf(buffer.op).first;
  // At the call itself, its result is part of the callee's peak.
  LiveRange range{buffer.op,
                  {bytesOf(ir_, buffer.value)},
                  position + (ir_.is(buffer.op, FormFlag::Call) ? 1 : 0)};
  range.pilesUp = buffer.isOnHeap;
  if (!ir_.isBuffer(buffer.value)) {
    range.until = lastUse(buffer);
  } else if (!buffer.isOnHeap) {
    const std::vector<OpId> outer = ir_.ancestors(buffer.op);
    const auto scope = std::ranges::find_if(outer, [this](OpId op) {
      return ir_.is(op, FormFlag::AllocationScope) && !ir_.is(op, FormFlag::Loop);
    });
    range.isOnStack = true;
    range.until = scope == outer.end() ? positions_.length() - 1 : positions_.spanOf(*scope).last;
  } else if (buffer.fate == Fate::Returned) {
    range.until = positions_.length() - 1;
  } else if (buffer.fate == Fate::Freed) {
    addRelease(buffer, range);
  }
  return range;
}

} // namespace irscope::analysis
