#pragma once

#include "analysis/memory/Footprint.h"
#include "analysis/memory/Positions.h"

namespace irscope::analysis {

/// Memory that one op takes each time that it runs.
struct LiveRange {
  static constexpr uint32_t kForever = UINT32_MAX;

  OpId op{};
  Footprint::Term size;
  uint32_t from = 0;
  uint32_t until = kForever;
  /// Where the buffer of one iteration is freed in the next, by loop.
  std::vector<std::pair<OpId, uint32_t>> recycled;
  /// Whether an iteration that does not free it leaves it behind.
  bool pilesUp = true;
  /// The rest of each branch that frees it earlier than `until`.
  std::vector<Positions::Span> gaps;
  /// A lowered loop does not give its stack back.
  bool isOnStack = false;
};

/// What a function holds as it runs, taking every branch that holds more.
struct LiveBytes {
  std::vector<uint64_t> staticBytes; ///< By position.
  /// For each live range: the positions at which it holds memory, and its most if that is not
  /// static.
  std::vector<std::vector<Positions::Span>> spans;
  std::vector<std::optional<Footprint::Term>> dynamic;
  /// What is still held when the function has returned, apart from its results.
  Footprint leftBehind;
};

LiveBytes liveBytesOf(const Snapshot &ir, const Positions &positions,
                      const std::vector<LiveRange> &ranges);

} // namespace irscope::analysis
