#include "evaluate/check/Digests.h"

#include "evaluate/check/Comparison.h"
#include "evaluate/check/Program.h"
#include "evaluate/machine/Stop.h"
#include "trace/Text.h"

#include <set>

namespace irscope::evaluate {
namespace {

constexpr int64_t kMostKeptBytes = int64_t{1} << 30;

std::optional<Discrepancy> compareOperands(const std::vector<Datum> &before, const HashedOp &op) {
  for (auto [index, was, is] : llvm::enumerate(before, op.operands))
    if (std::optional<Discrepancy> found =
            compare(was, is, concat("operand ", index, " of ", describe(op.op))))
      return found;
  return std::nullopt;
}

} // namespace

uint64_t Digests::note(const HashedOp &op) {
  Entry &entry = byKind_[op.kind].emplace_back(Entry{op.digest, describe(op.op)});
  if (keepsOperands_ && keptBytes_ < kMostKeptBytes) {
    entry.operands.emplace();
    for (const Datum &operand : op.operands)
      keptBytes_ += entry.operands->emplace_back(operand.kept()).bytesHeld();
  }
  return op.digest;
}

uint64_t DigestMatcher::match(const HashedOp &op) {
  const auto ofKind = reference_.byKind_.find(op.kind);
  if (ofKind == reference_.byKind_.end()) {
    stranger_ = describe(op.op);
    throw LimitReached("it has no counterpart");
  }
  const std::vector<Digests::Entry> &entries = ofKind->second;
  const size_t ordinal = std::min(calls_[op.kind]++, entries.size() - 1);
  if (std::ranges::count(entries, op.digest, &Digests::Entry::digest))
    return op.digest;
  for (const Digests::Entry &entry : entries)
    if (entry.operands && !compareOperands(*entry.operands, op))
      return entry.digest;
  // The counterpart is the op from the same line, or else the one at the same turn.
  const std::string name = describe(op.op);
  const auto sameLine = std::ranges::find(entries, name, &Digests::Entry::op);
  const Digests::Entry &counterpart =
      entries[ordinal].op == name || sameLine == entries.end() ? entries[ordinal] : *sameLine;
  lacksOperands_ = !counterpart.operands;
  if (lacksOperands_)
    throw LimitReached("its operands differ");
  if (!discrepancy_)
    discrepancy_ = compareOperands(*counterpart.operands, op);
  return counterpart.digest;
}

std::string DigestMatcher::missing(uint64_t hashedOps) const {
  // An op with an undefined operand has no digest, and so was not matched.
  for (const auto &[kind, calls] : calls_)
    hashedOps -= calls;
  for (const auto &[kind, entries] : reference_.byKind_) {
    // Ops with the same operands may have become one.
    std::set<uint64_t> distinct;
    for (const Digests::Entry &entry : entries)
      distinct.insert(entry.digest);
    const auto calls = calls_.find(kind);
    const size_t made = calls == calls_.end() ? 0 : calls->second;
    const size_t lacking = distinct.size() - std::min(made, distinct.size());
    if (lacking > hashedOps)
      return entries.front().op;
    hashedOps -= lacking;
  }
  return {};
}

} // namespace irscope::evaluate
