#include "query/Memory.h"

#include "query/Ledger.h"
#include "trace/Text.h"

#include <set>

namespace irscope::query {
namespace {

constexpr size_t kMostSamples = 200;
constexpr size_t kFewestSamples = 6;
constexpr size_t kSampledOps = 1'500'000;

__extension__ using WideSum = unsigned __int128;

/// Where each op begins and ends in the order of the text.
class Positions {
public:
  Positions(const Snapshot &ir, OpId function) : ir_(ir) { number(function, 0); }

  [[nodiscard]] uint32_t length() const { return next_; }
  [[nodiscard]] uint32_t first(OpId op) const { return spanOf(op).first; }

  /// It is the same for all allocations of an alias set in one block, and a set may be large.
  uint32_t lastUse(const Allocation &allocation) {
    const BlockId home = ir_.block(allocation.op);
    const auto [entry, isNew] = lastUses_.try_emplace({allocation.fate.get(), home});
    if (isNew)
      for (const OpId user : allocation.fate->users)
        entry->second = std::max(entry->second, lastUse(starts_[home], user));
    return entry->second;
  }

  std::vector<OpId> calls;

private:
  /// Until when `user` keeps alive a buffer from the block that begins at `start`.
  [[nodiscard]] uint32_t lastUse(uint32_t start, OpId user) const {
    uint32_t last = spanOf(user).second;
    for (const OpId outer : ir_.ancestors(user)) {
      const auto [from, to] = spanOf(outer);
      if (from < start && start <= to)
        break;
      last = ir_.is(outer, FormFlag::Loop) ? to : last;
    }
    // A branch back to an earlier block is a loop too.
    for (const auto &[from, to] : backEdges_)
      if (start < from && from <= last)
        last = std::max(last, to);
    return last;
  }

  [[nodiscard]] std::pair<uint32_t, uint32_t> spanOf(OpId op) const {
    const auto found = spans_.find(op);
    return found == spans_.end() ? std::pair(0U, 0U) : found->second;
  }

  void number(OpId op, unsigned depth) {
    const uint32_t first = next_++;
    if (ir_.is(op, FormFlag::Call))
      calls.push_back(op);
    for (const ReferenceRow &successor : ir_.version(op).successors)
      if (const auto start = starts_.find(BlockId{successor.id}); start != starts_.end())
        backEdges_.emplace_back(start->second, first);
    for (const BlockId block : depth < kMaxDepth ? ir_.blocks(op) : std::vector<BlockId>()) {
      starts_[block] = next_;
      for (const OpId inner : ir_.ops(block))
        number(inner, depth + 1);
    }
    spans_[op] = {first, next_ - 1};
  }

  const Snapshot &ir_;
  uint32_t next_ = 0;
  std::unordered_map<OpId, std::pair<uint32_t, uint32_t>> spans_;
  std::unordered_map<BlockId, uint32_t> starts_;
  std::vector<std::pair<uint32_t, uint32_t>> backEdges_;
  std::map<std::pair<const Fate *, BlockId>, uint32_t> lastUses_;
};

} // namespace

void Footprint::add(const Quantity &bytes) {
  uint64_t &sum = bytes.exact() ? known : unknownScale;
  sum = saturatingSum(sum, bytes.known);
  if (!bytes.exact())
    unknown.push_back(bytes.asBytes());
}

std::string Footprint::text() const {
  constexpr size_t kMostTerms = 3;
  if (unknown.size() > kMostTerms)
    return concat(bytesText(known), " + ", unknown.size(), " dynamic sizes");
  if (known == 0 && !unknown.empty())
    return joined(unknown, " + ");
  return concat(bytesText(known), unknown.empty() ? "" : " + ", joined(unknown, " + "));
}

const FunctionMemory &Memory::of(OpId function) {
  static const FunctionMemory kTooDeep{.peak = {.unknown = {"deeper calls"}}};
  if (depth_ >= kDeepestCall && !functions_.contains(function))
    return kTooDeep;
  const auto [entry, isNew] = functions_.try_emplace(function);
  FunctionMemory &stored = entry->second;
  if (!isNew || !exists(function))
    return stored;
  Positions positions(ir_, function);
  FunctionMemory memory{function, positions.length()};
  // Sums wrap as they should, since all that is taken off was added before.
  std::vector<WideSum> change(memory.length + 1);
  const auto occupy = [&](uint32_t first, uint32_t last, uint64_t bytes) {
    change[first] += bytes;
    change[last + 1] -= bytes;
  };

  for (const Allocation &each : ownership_.of(function)) {
    Lifetime life{each.value, bytesOf(ir_, each.value), positions.first(each.op)};
    life.last = each.fate->escapes && each.fate->frees.empty() ? memory.length - 1 : life.first;
    life.last = std::max(life.last, positions.lastUse(each));
    // At the call itself, its result is part of the callee's peak.
    const uint32_t from = life.first + (ir_.is(each.op, FormFlag::Call) ? 1 : 0);
    if (!life.bytes.exact())
      memory.peak.add(life.bytes);
    else if (from <= life.last)
      occupy(from, life.last, life.bytes.known);
    memory.lifetimes.push_back(std::move(life));
  }
  ++depth_;
  std::set<OpId> callees;
  for (const OpId call : positions.calls) {
    const OpId callee = ir_.callee(call);
    const Footprint &inner = of(callee).peak;
    occupy(positions.first(call), positions.first(call), inner.known);
    if (!inner.unknown.empty() && callees.insert(callee).second)
      memory.peak.unknown.push_back(concat("the dynamic sizes of @", ir_.symbol(call)));
  }
  --depth_;

  WideSum live = 0;
  for (uint32_t position = 0; position < memory.length; ++position)
    if (live += change[position]; live > memory.peak.known) {
      memory.peak.known = std::min<WideSum>(live, UINT64_MAX);
      memory.peakAt = position;
    }
  for (Lifetime &life : memory.lifetimes)
    life.isAtPeak =
        !life.bytes.exact() || (life.first <= memory.peakAt && memory.peakAt <= life.last);
  std::ranges::sort(memory.lifetimes, {},
                    [](const Lifetime &l) { return std::pair(l.first, l.value); });
  return stored = std::move(memory);
}

Footprint Memory::peak() {
  Footprint highest;
  for (const OpId function : ir_.functions()) {
    const Footprint &own = of(function).peak;
    highest.known = std::max(highest.known, own.known);
    highest.unknownScale = saturatingSum(highest.unknownScale, own.unknownScale);
    highest.unknown.insert(highest.unknown.end(), own.unknown.begin(), own.unknown.end());
  }
  return highest;
}

std::string Totals::text() const {
  return concat(counted(copies, "copy", "copies"), ", ", counted(allocations, "allocation"),
                ", peak ", peak.text());
}

Totals totalsOf(const Snapshot &ir) {
  Totals totals;
  ir.walk(OpId::Root, [&](OpId op) {
    if (const std::optional<EntryKind> kind = entryKindOf(ir.trace(), op)) {
      const Entry entry{op, *kind};
      totals.copies += entry.copies() ? 1 : 0;
      totals.allocations += entry.allocates() ? 1 : 0;
      if (entry.copies())
        totals.copied.add(bytesOf(ir, op));
    }
    return true;
  });
  totals.peak = Memory(ir).peak();
  return totals;
}

std::vector<CostSample> costCurve(const Trace &trace) {
  std::set<StepIndex> changes{0, trace.stepCount()};
  for (uint32_t id = 1; id <= trace.opCount(); ++id) {
    const OpId op{id};
    if (entryKindOf(trace, op).value_or(EntryKind::Cast) != EntryKind::Cast ||
        trace.opName(op) == "bufferization.alloc_tensor")
      changes.insert({trace.bornAt(op), std::min(trace.erasedAt(op), trace.stepCount())});
  }
  const std::vector<StepIndex> steps(changes.begin(), changes.end());
  const size_t count =
      std::min(steps.size(), std::clamp<size_t>(kSampledOps / (trace.opCount() + 1), kFewestSamples,
                                                kMostSamples));
  std::vector<CostSample> samples;
  for (size_t index = 0; index < count; ++index) {
    const StepIndex step = steps[count > 1 ? index * (steps.size() - 1) / (count - 1) : 0];
    samples.push_back({step, totalsOf(Snapshot(trace, step))});
  }
  return samples;
}

} // namespace irscope::query
