#pragma once

#include "analysis/memory/Footprint.h"
#include "analysis/memory/Unlowered.h"

namespace irscope::analysis {

/// Positions count the function's ops in the order of the text.
struct Lifetime {
  ValueId value{};
  Quantity bytes;
  uint32_t first = 0;
  uint32_t last = 0;      ///< Its last use, or its free.
  uint32_t heldUntil = 0; ///< The end of the function if nothing frees it.
  OpId lastUser{};
  bool isLeftBehind = false; ///< The function may return with it neither freed nor returned.
  bool isAtPeak = false;
};

struct FunctionMemory {
  OpId function{};
  /// Whose IR the values and positions are of: an earlier one if the function has been lowered.
  StepIndex step = 0;
  uint32_t length = 0;
  std::vector<Lifetime> lifetimes; ///< In program order.
  uint32_t peakAt = 0;
  OpId peakOp{};
  /// The most that it holds. It names every dynamic size, since any may be the largest.
  Footprint peak;
  /// The same if each buffer were freed after its last use.
  Footprint leastPeak;
  /// What a call leaves allocated, apart from its results.
  Footprint leftBehind;
};

class Memory {
public:
  explicit Memory(const Snapshot &ir) : ir_(ir), unlowered_(ir) {}

  const FunctionMemory &of(OpId function);
  /// The same, but with the positions of this step as long as its buffers are still there.
  FunctionMemory withCurrentPositions(OpId function);
  /// The highest static part of any function's, and the dynamic sizes of all.
  Footprint highest(Footprint FunctionMemory::*peak);

private:
  /// A function in Tarjan's search for those that call each other.
  struct Node {
    FunctionMemory memory;
    size_t lowest = 0; ///< The lowest place on the stack that it reaches.
    bool isOnStack = false;
    /// Whether it recurses, and what it holds meanwhile: as it is, and at the least.
    bool recurses = false;
    Footprint perLevel;
    Footprint leastPerLevel;
  };
  /// Null for a recursive call.
  using Calls = std::vector<std::pair<OpId, const FunctionMemory *>>;

  void measure(Node &node);
  Calls callsOf(Node &node, const Snapshot &ir, const std::vector<OpId> &calls);
  void closeCycle(size_t first);

  Snapshot ir_;
  Unlowered unlowered_;
  std::unordered_map<OpId, Node> functions_;
  std::vector<Node *> stack_;
  unsigned depth_ = 0;
};

} // namespace irscope::analysis
