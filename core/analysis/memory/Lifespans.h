#pragma once

#include "analysis/memory/LiveBytes.h"
#include "analysis/memory/Ownership.h"

#include <set>

namespace irscope::analysis {

/// Says until where in its function each allocation is used, and until where it is held.
class Lifespans {
public:
  Lifespans(const Snapshot &ir, const Positions &positions,
            const std::vector<Allocation> &allocations);

  /// Freeing it counts as a use.
  uint32_t lastUse(const Allocation &buffer) { return lastUse(buffer, true); }
  /// The position after which it could be freed.
  uint32_t lastNeed(const Allocation &buffer) { return lastUse(buffer, false); }
  LiveRange liveRangeOf(const Allocation &buffer);

private:
  /// The frees of values that may be any of several buffers.
  struct SharedFrees {
    uint32_t last = 0;
    /// The last in each loop.
    std::map<OpId, uint32_t> inLoops;
    /// The starts of the loops that surely free the buffer that they are given, and make others.
    std::set<uint32_t> takeovers;
  };

  uint32_t lastUse(const Allocation &buffer, bool withFrees);
  [[nodiscard]] bool onlyFrees(OpId user) const;
  SharedFrees &freesOf(const Uses &uses);
  void addRelease(const Allocation &buffer, LiveRange &range);

  Snapshot ir_;
  const Positions &positions_;
  /// Many allocations may share their uses.
  std::map<std::pair<const Uses *, bool>, OpId> lastUsers_;
  std::map<const Uses *, SharedFrees> frees_;
};

} // namespace irscope::analysis
