#pragma once

#include "trace/Snapshot.h"

#include <optional>

namespace irscope::analysis {

/// A number times factors that are known only when the program runs.
struct Quantity {
  uint64_t known = 1;
  std::vector<std::string> unknown;

  [[nodiscard]] std::optional<uint64_t> exact() const {
    return unknown.empty() ? std::optional(known) : std::nullopt;
  }
  /// Saturates.
  Quantity &operator*=(const Quantity &other);
  /// "1.5 KiB", "4 B × %n".
  [[nodiscard]] std::string asBytes() const;
  /// "8", "8 × %n".
  [[nodiscard]] std::string asCount() const;
};

std::string bytesText(uint64_t bytes);
uint64_t saturatingSum(uint64_t first, uint64_t second);

/// The size of a tensor or a buffer. Dynamic extents are named where its allocation has them.
Quantity bytesOf(const Snapshot &ir, ValueId value);
/// The size of what an op allocates or copies.
Quantity bytesOf(const Snapshot &ir, OpId op);
Quantity tripsOf(const Snapshot &ir, OpId loop);
/// A bound on them, where there is one.
std::optional<uint64_t> mostTripsOf(const Snapshot &ir, OpId loop);
/// How often `op` runs in one call of its function.
Quantity runsOf(const Snapshot &ir, OpId op);
/// The last step at which `op` was put into its loops. Later ones may have turned them to branches.
StepIndex settledAt(const Trace &trace, OpId op, StepIndex by = kNever);

} // namespace irscope::analysis
