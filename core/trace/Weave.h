#pragma once

#include "trace/Ids.h"

#include <vector>

namespace irscope {

/// Every state that a family of lists ever had. Each list keeps all items that were ever in it, in
/// one order, with the steps during which they were; so no step is farther away than another, and
/// any two steps are already aligned.
class Weave {
public:
  using SlotId = uint32_t;

  /// One stay of one item in one list.
  struct Slot {
    uint64_t order = 0; ///< Rises along the list.
    uint32_t item = 0;
    uint32_t list = 0;
    StepIndex from = 0;
    StepIndex until = 0;
    SlotId next = 0;
    SlotId previous = 0;
    SlotId earlier = 0; ///< The item's stay before this one.

    [[nodiscard]] bool covers(StepIndex step) const { return from <= step && step < until; }
  };

  /// Moves `item` behind `after`, or to the front. List 0 takes it out for good.
  void place(StepIndex step, uint32_t item, uint32_t list, uint32_t after);

  [[nodiscard]] const Slot &operator[](SlotId slot) const { return slots_[slot]; }
  [[nodiscard]] SlotId first(uint32_t list) const {
    return list < heads_.size() ? heads_[list] : 0;
  }
  [[nodiscard]] SlotId last(uint32_t list) const { return list < tails_.size() ? tails_[list] : 0; }
  [[nodiscard]] SlotId latest(uint32_t item) const {
    return item < latest_.size() ? latest_[item] : 0;
  }
  /// The last stay of `item` that began by `step`, or else its first.
  [[nodiscard]] SlotId nearest(uint32_t item, StepIndex step) const;

private:
  void assignOrder(SlotId slot);

  std::vector<Slot> slots_{1};
  std::vector<SlotId> heads_;
  std::vector<SlotId> tails_;
  std::vector<SlotId> latest_;
};

} // namespace irscope
