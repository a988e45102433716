#pragma once

#include "query/Ownership.h"
#include "query/Sizes.h"

namespace irscope::query {

/// What the estimate takes for granted, for showing beside it.
inline constexpr std::string_view kMemoryAssumptions =
    "A buffer counts from its allocation to its dealloc, or else to the last use of any alias. One "
    "that a loop uses lives through the loop. Arguments and constants do not count, a call adds "
    "its callee's peak, and a buffer made in a loop counts once.";

/// Static bytes, and the sizes that are known only at run time.
struct Footprint {
  uint64_t known = 0;
  std::vector<std::string> unknown;
  /// The sum of their static factors.
  uint64_t unknownScale = 0;

  void add(const Quantity &bytes);
  /// Whether any part is larger, taking all run-time factors as equal.
  [[nodiscard]] bool exceeds(const Footprint &other) const {
    return known > other.known || unknownScale > other.unknownScale ||
           unknown.size() > other.unknown.size();
  }
  [[nodiscard]] std::optional<uint64_t> exact() const {
    return unknown.empty() ? std::optional(known) : std::nullopt;
  }
  [[nodiscard]] std::string text() const;
};

/// Positions count the function's ops in the order of the text.
struct Lifetime {
  ValueId value{};
  Quantity bytes;
  uint32_t first = 0;
  uint32_t last = 0;
  bool isAtPeak = false;
};

struct FunctionMemory {
  OpId function{};
  uint32_t length = 0;
  std::vector<Lifetime> lifetimes; ///< In program order.
  uint32_t peakAt = 0;
  /// The static peak. It names every dynamic size of the function, since any may be the largest.
  Footprint peak;
};

class Memory {
public:
  explicit Memory(const Snapshot &ir) : ir_(ir), ownership_(ir) {}

  const FunctionMemory &of(OpId function);
  /// The highest static peak of any function, and the dynamic sizes of all.
  Footprint peak();

private:
  Snapshot ir_;
  Ownership ownership_;
  std::unordered_map<OpId, FunctionMemory> functions_;
  unsigned depth_ = 0;
};

/// Counts of the ops in one step's IR, the input's own included.
struct Totals {
  uint32_t copies = 0;
  uint32_t allocations = 0;
  Footprint copied; ///< Each copy once, however often it runs.
  Footprint peak;

  /// "1 copy, 2 allocations, peak 512 B".
  [[nodiscard]] std::string text() const;
};
Totals totalsOf(const Snapshot &ir);

struct CostSample {
  StepIndex step = 0;
  Totals totals;
};
/// The totals over the steps: at each step that changed a count, or at as many as can be afforded.
std::vector<CostSample> costCurve(const Trace &trace);

} // namespace irscope::query
