#include "check/Digests.h"

#include "check/Comparison.h"
#include "check/Program.h"
#include "interpreter/machine/Stop.h"
#include "support/Text.h"

namespace irscope::interpreter {
namespace {

constexpr int64_t kSmallOperand = 1 << 20;
constexpr int64_t kMostKeptBytes = int64_t{1} << 30;
/// How many multiplications may be computed after all.
constexpr int64_t kMostWork = 2'000'000'000;

} // namespace

void Digests::record(Options &options) {
  options.hashesFrom = policy_.hashesFrom;
  options.computes = [this](const HashedOp &op) { return policy_.computed.contains(op.kind); };
  options.onHashed = [this](const HashedOp &op) {
    Entry &entry = byKind_[op.kind].emplace_back(
        Entry{op.digest, describe(op.op), op.multiplications, op.operandDigests});
    for (auto [index, operand] : llvm::enumerate(op.operands)) {
      std::optional<Datum> &kept = entry.operands.emplace_back();
      if (policy_.keptOperands.contains({op.kind, index})
              ? keptBytes_ < kMostKeptBytes
              : keptBytes_ < kMostKeptBytes / 2 && operand.count() <= kSmallOperand)
        keptBytes_ += kept.emplace(operand.kept()).bytesHeld();
    }
    return op.digest;
  };
}

DigestMatcher::DigestMatcher(const Digests &reference, Options &options)
    : reference_(reference), policy_(reference.policy_) {
  options.hashesFrom = policy_.hashesFrom;
  options.computes = [this](const HashedOp &op) { return computes(op); };
  options.onHashed = [this](const HashedOp &op) { return match(op); };
}

bool DigestMatcher::computes(const HashedOp &op) {
  if (reference_.byKind_.contains(op.kind))
    return false;
  if (policy_.computed.contains(op.kind))
    return true;
  stranger_ = describe(op.op);
  if (op.multiplications > kMostWork - strangersWork_) {
    strangersWork_ = INT64_MAX;
    throw LimitReached("it has too many multiplications to compute them all");
  }
  strangersWork_ += op.multiplications;
  return true;
}

uint64_t DigestMatcher::match(const HashedOp &op) {
  using Entry = Digests::Entry;
  const std::vector<Entry> &entries = reference_.byKind_.at(op.kind);
  const size_t turn = std::min(calls_[op.kind]++, entries.size() - 1);
  if (std::ranges::count(entries, op.digest, &Entry::digest))
    return op.digest;
  std::vector<size_t> unkept;
  const auto compareWith = [&](const Entry &entry) -> std::optional<Discrepancy> {
    unkept.clear();
    for (auto [index, was, is] : llvm::enumerate(entry.operands, op.operands)) {
      if (entry.operandDigests[index] == op.operandDigests[index])
        continue;
      if (!was)
        unkept.push_back(index);
      else if (auto found = compareElements(*was, is, concat("operand ", index, " of ", entry.op)))
        return found;
    }
    return std::nullopt;
  };
  for (const Entry &entry : entries)
    if (!compareWith(entry) && unkept.empty())
      return entry.digest;
  // The counterpart is the op from the same line, or else the one at the same turn.
  const std::string name = describe(op.op);
  const auto sameLine = std::ranges::find(entries, name, &Entry::op);
  const Entry &counterpart =
      entries[turn].op == name || sameLine == entries.end() ? entries[turn] : *sameLine;
  if (std::optional<Discrepancy> found = compareWith(counterpart); !discrepancy_)
    discrepancy_ = std::move(found);
  lacksOperands_ |= !unkept.empty();
  for (const size_t index : unkept)
    policy_.keptOperands.emplace(op.kind, index);
  return counterpart.digest;
}

std::string DigestMatcher::findUnmatched(const Outcome &outcome) {
  if (strangersWork_ > kMostWork)
    return stranger_;
  // An op with an undefined operand has no digest, and so was not matched.
  uint64_t unmatched = outcome.hashedOps;
  for (const auto &[kind, calls] : calls_)
    unmatched -= calls;
  std::string first;
  for (const auto &[kind, entries] : reference_.byKind_) {
    // Ops with the same operands may have become one.
    std::set<uint64_t> distinct;
    for (const Digests::Entry &entry : entries)
      distinct.insert(entry.digest);
    const size_t lacking = distinct.size() - std::min(calls_[kind], distinct.size());
    if (outcome.ending != Ending::Returned || lacking <= unmatched) {
      unmatched -= std::min(lacking, unmatched);
      continue;
    }
    policy_.computed.insert(kind);
    for (const Digests::Entry &entry : entries)
      missingWork_ += std::min(entry.multiplications, kMostWork + 1);
    first = first.empty() ? entries.front().op : first;
  }
  return first;
}

std::optional<HashPolicy> DigestMatcher::betterPolicy() const {
  if (policy_ == reference_.policy_ || std::max(missingWork_, strangersWork_) > kMostWork)
    return std::nullopt;
  return policy_;
}

} // namespace irscope::interpreter
