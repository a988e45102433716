#pragma once

#include "analysis/memory/Totals.h"
#include "session/Recording.h"

#include <array>
#include <map>
#include <set>

namespace irscope::suggest {

inline constexpr std::string_view kBoundaries = "bufferize-function-boundaries";

/// What a run came to, as far as it matters for choosing and judging changes to it.
struct Score {
  Status status = Status::Ok;
  std::string message;
  analysis::Totals totals;
  std::multiset<std::string_view> findings;
  size_t unsafeFindings = 0;
  size_t selfCopies = 0;
  bool aimsAtLlvm = false;
  /// The kinds of op that keep it from translating, other than casts and a schedule.
  size_t leftoverOps = 0;
  /// The causes of the copies and allocations that survive, and the names of the input's ops.
  std::set<std::string, std::less<>> clues;
  /// By function, at the last step.
  std::map<std::string, std::string> signatures;
  /// The copies and allocations that survive, by a key that holds from one run to another.
  std::multimap<size_t, OpId> costs;
};
Score scoreOf(const Recording &recording);

inline bool failed(const Score &score) { return score.status != Status::Ok; }
size_t leaksOf(const Score &score);
/// The casts that stand in for a conversion that was not done, and the ops that are left.
size_t leftoversOf(const Score &score);
/// Whether `tried` is better than `base` and no less safe.
bool helps(const Score &base, const Score &tried);
/// Lower is better.
std::array<uint64_t, 6> rankOf(const Score &score);
/// The copies and allocations of `base` that `tried` does not have, in order of id.
std::vector<OpId> removedBy(const Score &base, const Score &tried);

} // namespace irscope::suggest
