#include "trace/Weave.h"

#include <algorithm>

namespace irscope {
namespace {

constexpr uint32_t kLongestStretch = 256;

} // namespace

void Weave::place(StepIndex step, uint32_t item, uint32_t list, uint32_t after) {
  const SlotId earlier = latest(item);
  if (Slot &current = slots_.edit(earlier); current.until == kNever) {
    Stretch &stretch = stretches_[current.stretch];
    --stretch.open;
    stretch.until = current.until = step;
  }
  if (list == 0)
    return;
  if (list >= heads_.size()) {
    heads_.resize(list + 1);
    tails_.resize(list + 1);
  }

  const SlotId id = slots_.size();
  const SlotId previous = slots_[latest(after)].list == list ? latest(after) : 0;
  SlotId &link = previous ? slots_.edit(previous).next : heads_[list];
  const SlotId next = link;
  link = id;
  (next ? slots_.edit(next).previous : tails_[list]) = id;
  slots_.add({0, item, list, step, kNever, next, previous, earlier});
  latest_.edit(item) = id;
  assignOrder(id);
  joinStretch(id);
}

void Weave::Stretch::add(const Slot &slot) {
  ++size;
  from = std::min(from, slot.from);
  if (slot.until == kNever)
    ++open;
  else
    until = std::max(until, slot.until);
}

void Weave::joinStretch(SlotId id) {
  Slot &slot = slots_.edit(id);
  slot.stretch = slots_[slot.previous ? slot.previous : slot.next].stretch;
  if (!slot.stretch) {
    slot.stretch = stretches_.size();
    stretches_.emplace_back();
  }
  Stretch &stretch = stretches_[slot.stretch];
  stretch.first = slot.previous ? stretch.first : id;
  stretch.last = stretch.last == slot.previous ? id : stretch.last;
  stretch.add(slot);
  if (stretch.size > kLongestStretch)
    splitStretch(slot.stretch);
}

void Weave::splitStretch(uint32_t stretch) {
  const Stretch whole = stretches_[stretch];
  stretches_[stretch] = {whole.first};
  SlotId slot = whole.first;
  for (uint32_t index = 0; index < whole.size; ++index, slot = slots_[slot].next) {
    if (index == whole.size / 2) {
      stretch = stretches_.size();
      stretches_.push_back({slot});
    }
    slots_.edit(slot).stretch = stretch;
    stretches_[stretch].last = slot;
    stretches_[stretch].add(slots_[slot]);
  }
}

Weave::SlotId Weave::present(SlotId slot, Direction direction, StepIndex early,
                             StepIndex late) const {
  while (slot) {
    const Slot own = slots_[slot];
    if (own.covers(early) || own.covers(late))
      break;
    const Stretch &stretch = stretches_[own.stretch];
    const bool isAbsent = stretch.from > late || (stretch.open == 0 && stretch.until <= early);
    const SlotId edge = direction == &Slot::next ? stretch.last : stretch.first;
    slot = (isAbsent ? slots_[edge] : own).*direction;
  }
  return slot;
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
    slots_.edit(at).order = order += gap;
}

} // namespace irscope
