#pragma once

#include "check/Comparison.h"

#include <map>
#include <set>

namespace irscope::interpreter {

/// How the runs of a large program treat its contractions and convolutions, by their kind.
struct HashPolicy {
  int64_t hashesFrom = 0;
  /// Those that a pass changed, as by fusing another op into them, are computed in full.
  std::set<uint64_t> computed;
  /// Large operands are kept, by their number, only once a run has disagreed on them.
  std::set<std::pair<uint64_t, size_t>> keptOperands;

  bool operator==(const HashPolicy &) const = default;
};

/// The ops that a reference run replaced by hashes. Their operands tell rounding, which changes a
/// hash too, from a real difference.
class Digests {
public:
  explicit Digests(HashPolicy policy) : policy_(std::move(policy)) {}

  [[nodiscard]] const HashPolicy &policy() const { return policy_; }
  /// Makes the run with these options the reference.
  void record(Options &options);

private:
  friend class DigestMatcher;

  struct Entry {
    uint64_t digest = 0;
    std::string op;
    int64_t multiplications = 0;
    std::vector<uint64_t> operandDigests;
    std::vector<std::optional<Datum>> operands;
  };

  HashPolicy policy_;
  int64_t keptBytes_ = 0;
  std::map<uint64_t, std::vector<Entry>> byKind_;
};

/// Follows a later run, and gives each of its ops the digest of its counterpart.
class DigestMatcher {
public:
  /// For the run with these options.
  DigestMatcher(const Digests &reference, Options &options);
  DigestMatcher(const DigestMatcher &) = delete;
  DigestMatcher &operator=(const DigestMatcher &) = delete;

  /// The first operand that differs by more than rounding.
  [[nodiscard]] const std::optional<Difference> &difference() const { return difference_; }
  /// Whether an operand differs that the reference did not keep.
  [[nodiscard]] bool lacksOperands() const { return lacksOperands_; }
  /// Whether only one of the runs has some op. What comes after it then differs for no fault of the
  /// program. Call it once the run has ended.
  bool findUnmatched(const Outcome &outcome);
  /// Under which the two runs could be compared, unless that would take too long.
  [[nodiscard]] std::optional<HashPolicy> betterPolicy() const;

private:
  bool computes(const HashedOp &op);
  uint64_t match(const HashedOp &op);

  const Digests &reference_;
  HashPolicy policy_;
  std::map<uint64_t, size_t> calls_;
  int64_t strangersWork_ = 0;
  int64_t missingWork_ = 0;

  bool lacksOperands_ = false;
  std::optional<Difference> difference_;
};

} // namespace irscope::interpreter
