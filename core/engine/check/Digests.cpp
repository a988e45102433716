#include "check/Digests.h"

#include "check/Program.h"
#include "interpreter/machine/Stop.h"
#include "support/Text.h"

#include <cfloat>

namespace irscope::interpreter {
namespace {

constexpr int64_t kSmallOperand = 1 << 20;
constexpr int64_t kMostKeptBytes = int64_t{1} << 30;
/// How many multiplications may be computed after all.
constexpr int64_t kMostWork = 2'000'000'000;

/// A run cannot wait for others to tell how far rounding moves an operand. So an element may move
/// by a share of its size, or of that of its neighbours up to the largest hashed number.
std::optional<Difference> compareRoughly(const Datum &before, const Datum &after,
                                         explain::Output output) {
  constexpr double kLargestHashed = 256;
  const double epsilon = std::max(before.element().epsilon(), after.element().epsilon());
  const double share = epsilon > FLT_EPSILON   ? std::min(16 * epsilon, 1.0 / 16)
                       : epsilon > DBL_EPSILON ? 1e-4
                                               : 1e-10;
  std::vector<double> sizes;
  for (const Number &number : sampleOf(before))
    if (std::isnormal(number.real))
      sizes.push_back(std::min(std::abs(number.real), kLargestHashed));
  llvm::sort(sizes);
  const double typical = sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
  return compareElements(
      before, after, std::move(output), [&](const Number &was, const Number &is, int64_t) {
        return Allowance().accepts(was, is, nullptr, nullptr) ||
               (was.isReal() && is.isReal() &&
                std::abs(was.real - is.real) + std::abs(was.imaginary - is.imaginary) <=
                    share * std::max(std::abs(was.real), typical));
      });
}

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
  const auto compareWith = [&](const Entry &entry) -> std::optional<Difference> {
    unkept.clear();
    for (auto [index, was, is] : llvm::enumerate(entry.operands, op.operands)) {
      if (entry.operandDigests[index] == op.operandDigests[index])
        continue;
      if (!was)
        unkept.push_back(index);
      else if (auto found = compareRoughly(
                   *was, is,
                   {.kind = explain::Output::Kind::Operand, .index = index, .name = entry.op}))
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
  if (std::optional<Difference> found = compareWith(counterpart); !difference_)
    difference_ = std::move(found);
  lacksOperands_ |= !unkept.empty();
  for (const size_t index : unkept)
    policy_.keptOperands.emplace(op.kind, index);
  return counterpart.digest;
}

bool DigestMatcher::findUnmatched(const Outcome &outcome) {
  if (strangersWork_ > kMostWork)
    return true;
  // An op with an undefined operand has no digest, and so was not matched.
  uint64_t unmatched = outcome.hashedOps;
  for (const auto &[kind, calls] : calls_)
    unmatched -= calls;
  bool isLacking = false;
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
    isLacking = true;
  }
  return isLacking;
}

std::optional<HashPolicy> DigestMatcher::betterPolicy() const {
  if (policy_ == reference_.policy_ || std::max(missingWork_, strangersWork_) > kMostWork)
    return std::nullopt;
  return policy_;
}

} // namespace irscope::interpreter
