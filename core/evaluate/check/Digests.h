#pragma once

#include "evaluate/Interpreter.h"

#include <map>

namespace irscope::evaluate {

/// The contractions and convolutions that the reference run of a large program replaced by hashes.
class Digests {
public:
  /// With `keepsOperands`, later runs can tell rounding from a real difference.
  explicit Digests(bool keepsOperands = false) : keepsOperands_(keepsOperands) {}

  [[nodiscard]] bool keepsOperands() const { return keepsOperands_; }
  /// For the reference run.
  uint64_t note(const HashedOp &op);

private:
  friend class DigestMatcher;

  struct Entry {
    uint64_t digest = 0;
    std::string op;
    std::optional<std::vector<Datum>> operands;
  };

  bool keepsOperands_;
  int64_t keptBytes_ = 0;
  std::map<uint64_t, std::vector<Entry>> byKind_;
};

/// Follows a later run, and gives each of its ops the digest of its counterpart.
class DigestMatcher {
public:
  explicit DigestMatcher(const Digests &reference) : reference_(reference) {}

  /// Ends the run, by LimitReached, at an op that cannot be compared with a counterpart.
  uint64_t match(const HashedOp &op);

  /// An op had other operands, and those of the reference were not kept.
  [[nodiscard]] bool lacksOperands() const { return lacksOperands_; }
  /// The first operand that differs by more than rounding.
  [[nodiscard]] const std::optional<Discrepancy> &discrepancy() const { return discrepancy_; }
  /// An op of a kind that the reference does not have, as in "linalg.matmul on line 7".
  [[nodiscard]] const std::string &stranger() const { return stranger_; }
  /// An op of the reference that this run, of so many hashed ops, had nothing for; or empty.
  [[nodiscard]] std::string missing(uint64_t hashedOps) const;

private:
  const Digests &reference_;
  std::map<uint64_t, size_t> calls_;
  bool lacksOperands_ = false;
  std::optional<Discrepancy> discrepancy_;
  std::string stranger_;
};

} // namespace irscope::evaluate
