#pragma once

#include "trace/Snapshot.h"

#include <unordered_map>

namespace irscope::analysis {

/// Numbers the ops of a function in the order of the text, from 0 for the function itself.
class Positions {
public:
  struct Span {
    uint32_t first = 0;
    uint32_t last = 0;

    [[nodiscard]] bool holds(uint32_t position) const {
      return first <= position && position <= last;
    }
  };

  Positions(const Snapshot &ir, OpId function);

  [[nodiscard]] uint32_t length() const { return static_cast<uint32_t>(ops_.size()); }
  [[nodiscard]] OpId opAt(uint32_t position) const { return ops_[position]; }
  /// From the op to the last one in it.
  [[nodiscard]] Span spanOf(OpId op) const;
  [[nodiscard]] const std::vector<OpId> &calls() const { return calls_; }
  [[nodiscard]] bool isInLoopOfBranches(uint32_t position) const;
  /// The one of `ops` that ends last, or None.
  [[nodiscard]] OpId lastOf(const std::vector<OpId> &ops) const;
  /// Until when its last user keeps alive a buffer from the block `home`: through the loops around
  /// it.
  [[nodiscard]] uint32_t lastUse(BlockId home, OpId user) const;

private:
  void number(OpId op, unsigned depth);
  /// The first back edge whose branch is at `position` or later.
  [[nodiscard]] size_t backEdgeFrom(uint32_t position) const;

  Snapshot ir_;
  std::vector<OpId> ops_;
  std::vector<OpId> calls_;
  std::unordered_map<OpId, Span> spans_;
  std::unordered_map<BlockId, uint32_t> starts_;
  /// From the head of each loop of branches to the branch that goes back there, by their ends.
  std::vector<Span> backEdges_;
  /// The earliest head of each back edge and all after it; then the end of the function.
  std::vector<uint32_t> earliestHeads_;
};

/// Bytes that are taken from one position to another.
class Occupancy {
public:
  explicit Occupancy(uint32_t length) : changes_(length + 1) {}

  void take(Positions::Span span, uint64_t bytes) { change(span, bytes); }
  void giveBack(Positions::Span span, uint64_t bytes) { change(span, -Sum{bytes}); }
  /// By position. They saturate.
  [[nodiscard]] std::vector<uint64_t> totals() const;

private:
  __extension__ using Sum = __int128;

  void change(Positions::Span span, Sum bytes);

  std::vector<Sum> changes_;
};

} // namespace irscope::analysis
