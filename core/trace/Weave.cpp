#include "trace/Weave.h"

#include <algorithm>

namespace irscope {

void Weave::place(StepIndex step, uint32_t item, uint32_t list, uint32_t after) {
  if (item >= latest_.size())
    latest_.resize(item + 1);
  if (Slot &current = slots_[latest_[item]]; current.until == kNever)
    current.until = step;
  if (list == 0)
    return;
  if (list >= heads_.size()) {
    heads_.resize(list + 1);
    tails_.resize(list + 1);
  }

  const auto id = static_cast<SlotId>(slots_.size());
  const SlotId previous = slots_[latest(after)].list == list ? latest(after) : 0;
  SlotId &link = previous ? slots_[previous].next : heads_[list];
  const SlotId next = link;
  link = id;
  (next ? slots_[next].previous : tails_[list]) = id;
  slots_.push_back({0, item, list, step, kNever, next, previous, latest_[item]});
  latest_[item] = id;
  assignOrder(id);
}

Weave::SlotId Weave::nearest(uint32_t item, StepIndex step) const {
  SlotId slot = latest(item);
  while (slots_[slot].from > step && slots_[slot].earlier)
    slot = slots_[slot].earlier;
  return slot;
}

// Dietz and Sleator's list labelling: spread out the shortest run of slots that has room.
void Weave::assignOrder(SlotId slot) {
  constexpr uint64_t kStride = uint64_t{1} << 32;
  const uint64_t base = slots_[slots_[slot].previous].order;
  uint64_t count = 1;
  SlotId end = slots_[slot].next;
  while (end && slots_[end].order - base <= (count + 1) * (count + 1)) {
    end = slots_[end].next;
    ++count;
  }
  const uint64_t gap = end ? std::min(kStride, (slots_[end].order - base) / (count + 1)) : kStride;
  uint64_t order = base;
  for (SlotId at = slot; at != end; at = slots_[at].next)
    slots_[at].order = order += gap;
}

} // namespace irscope
