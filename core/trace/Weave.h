#pragma once

#include "trace/Ids.h"
#include "trace/PagedTable.h"

#include <cstddef>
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
    uint32_t stretch = 0;

    [[nodiscard]] bool covers(StepIndex step) const { return from <= step && step < until; }
  };

  using Direction = SlotId Slot::*;

  Weave() { slots_.add({}); }

  /// Moves `item` behind `after`, or to the front. List 0 takes it out for good.
  void place(StepIndex step, uint32_t item, uint32_t list, uint32_t after);

  void pack() {
    slots_.pack();
    latest_.pack();
  }

  [[nodiscard]] Slot operator[](SlotId slot) const { return slots_[slot]; }
  [[nodiscard]] SlotId first(uint32_t list) const {
    return list < heads_.size() ? heads_[list] : 0;
  }
  [[nodiscard]] SlotId last(uint32_t list) const { return list < tails_.size() ? tails_[list] : 0; }
  [[nodiscard]] SlotId latest(uint32_t item) const { return latest_.orDefault(item); }
  /// The last stay of `item` that began by `step`, or else its first.
  [[nodiscard]] SlotId nearest(uint32_t item, StepIndex step) const;
  /// The first slot from `slot` on that covers one of two steps, or 0. Long stretches of slots that
  /// are gone by then, or still to come, are passed over whole.
  [[nodiscard]] SlotId present(SlotId slot, Direction direction, StepIndex early,
                               StepIndex late) const;
  /// The items of a list at `step`, up to `most` of them.
  template <class Id>
  [[nodiscard]] std::vector<Id> items(uint32_t list, StepIndex step, size_t most = SIZE_MAX) const {
    std::vector<Id> found;
    for (SlotId slot = first(list); found.size() < most; slot = slots_[slot].next) {
      slot = present(slot, &Slot::next, step, step);
      if (!slot)
        break;
      found.push_back(Id{slots_[slot].item});
    }
    return found;
  }

private:
  /// Some neighbouring slots, and the steps outside which none of them is present.
  struct Stretch {
    SlotId first = 0;
    SlotId last = 0;
    uint32_t size = 0;
    uint32_t open = 0; ///< How many stays have not ended.
    StepIndex from = kNever;
    StepIndex until = 0; ///< The latest end so far.

    void add(const Slot &slot);
  };

  void assignOrder(SlotId slot);
  void joinStretch(SlotId slot);
  void splitStretch(uint32_t stretch);

  PagedTable<Slot> slots_;
  std::vector<Stretch> stretches_{1};
  std::vector<SlotId> heads_;
  std::vector<SlotId> tails_;
  PagedTable<SlotId> latest_;
};

} // namespace irscope
