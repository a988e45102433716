#include "analysis/memory/Positions.h"

namespace irscope::analysis {

Positions::Span Positions::spanOf(OpId op) const {
  const auto found = spans_.find(op);
  return found == spans_.end() ? Span() : found->second;
}

Positions::Positions(const Snapshot &ir, OpId function) : ir_(ir) {
  number(function, 0);
  earliestHeads_.assign(backEdges_.size() + 1, length());
  for (size_t edge = backEdges_.size(); edge-- > 0;)
    earliestHeads_[edge] = std::min(backEdges_[edge].first, earliestHeads_[edge + 1]);
}

size_t Positions::backEdgeFrom(uint32_t position) const {
  return std::ranges::lower_bound(backEdges_, position, {}, &Span::last) - backEdges_.begin();
}

bool Positions::isInLoopOfBranches(uint32_t position) const {
  return earliestHeads_[backEdgeFrom(position)] <= position;
}

OpId Positions::lastOf(const std::vector<OpId> &ops) const {
  return ops.empty() ? OpId::None
                     : std::ranges::max(ops, {}, [this](OpId op) { return spanOf(op).last; });
}

uint32_t Positions::lastUse(BlockId home, OpId user) const {
  const auto found = starts_.find(home);
  const uint32_t start = found == starts_.end() ? 0 : found->second;
  uint32_t last = spanOf(user).last;
  for (const OpId outer : ir_.block(user) == home ? std::vector<OpId>() : ir_.ancestors(user)) {
    const Span span = spanOf(outer);
    if (span.first < start && start <= span.last)
      break;
    last = ir_.is(outer, FormFlag::Loop) ? std::max(last, span.last) : last;
  }
  for (size_t edge = backEdgeFrom(last); earliestHeads_[edge] <= last; ++edge)
    if (const Span &loop = backEdges_[edge]; start < loop.first && loop.first <= last)
      last = std::max(last, loop.last);
  return last;
}

void Positions::number(OpId op, unsigned depth) {
  const uint32_t first = length();
  ops_.push_back(op);
  const Version version = ir_.version(op);
  if (ir_.trace().form(version.form).has(FormFlag::Call))
    calls_.push_back(op);
  for (const ReferenceRow &successor : version.successors)
    if (const auto start = starts_.find(BlockId{successor.id}); start != starts_.end())
      backEdges_.push_back({start->second, first});
  for (const BlockId block : depth < kMaxDepth ? ir_.blocks(op) : std::vector<BlockId>())
    if (starts_.try_emplace(block, length()).second)
      for (const OpId inner : ir_.ops(block))
        number(inner, depth + 1);
  spans_[op] = {first, length() - 1};
}

void Occupancy::change(Positions::Span span, Sum bytes) {
  span.last = std::min<size_t>(span.last, changes_.size() - 2);
  if (span.first > span.last)
    return;
  changes_[span.first] += bytes;
  changes_[span.last + 1] -= bytes;
}

std::vector<uint64_t> Occupancy::totals() const {
  std::vector<uint64_t> all(changes_.size() - 1);
  Sum sum = 0;
  for (size_t position = 0; position < all.size(); ++position) {
    sum += changes_[position];
    all[position] = static_cast<uint64_t>(std::clamp<Sum>(sum, 0, UINT64_MAX));
  }
  return all;
}

} // namespace irscope::analysis
