#include "analysis/playback/Scene.h"

#include "analysis/memory/AllocationSites.h"

namespace irscope::analysis {
namespace {

constexpr size_t kMostBoxes = 8;
constexpr size_t kMostNumbers = 10;
constexpr int64_t kMostSearched = 1 << 16;

/// From which name to which the op of a moment copied.
std::optional<std::pair<const Binding *, const Binding *>>
copyAt(const Snapshot &ir, const Playback &playback, MomentIndex moment) {
  const OpId op = playback.moments[moment].op;
  const std::optional<EntryKind> kind = exists(op) ? entryKindOf(ir.trace(), op) : std::nullopt;
  if (!kind || !copies(*kind) || op == playback.request.whatIf.op)
    return std::nullopt;
  const Transfer transfer = transferOf(ir, op);
  const Binding *from = bindingOf(playback, transfer.source, moment);
  const Binding *to = bindingOf(playback, transfer.target, moment);
  if (!from || !to || from->store == kNoBuffer || to->store == kNoBuffer)
    return std::nullopt;
  return std::pair(from, to);
}

/// Keeps the boxes that were used last.
void thinOut(Scene &scene, const std::vector<MomentIndex> &lastUse) {
  if (scene.boxes.size() <= kMostBoxes)
    return;
  std::ranges::sort(scene.boxes, std::greater(), [&](const Scene::Box &box) {
    return std::pair(lastUse[box.store], box.store);
  });
  scene.hiddenBoxes = scene.boxes.size() - kMostBoxes;
  scene.boxes.resize(kMostBoxes);
  std::ranges::sort(scene.boxes, {}, &Scene::Box::store);
}

void markResults(const Snapshot &ir, const Playback &playback, Scene &scene) {
  const OpId last = playback.moments.back().op;
  if (!exists(last))
    return;
  for (Scene::Box &box : scene.boxes) {
    for (const ReferenceRow &operand : ir.version(last).operands)
      box.isReturned |= std::ranges::count(box.names, ValueId{operand.id}, &Binding::value) > 0;
    box.isLeft = !box.isReturned && !box.isFreed &&
                 playback.stores[box.store].kind == PlaybackBuffer::Kind::Heap;
  }
}

} // namespace

void CellValues::advanceUntil(MomentIndex end) {
  for (; next_ < playback_.values.size() && playback_.values[next_].moment < end; ++next_) {
    const CellValue &value = playback_.values[next_];
    stores_[value.store][value.cell] = &value.number;
  }
}

const Number *CellValues::at(BufferIndex store, int64_t cell) const {
  const auto found = stores_[store].find(cell);
  return found == stores_[store].end() ? nullptr : found->second;
}

const Number *valueAt(const Playback &playback, BufferIndex store, int64_t cell,
                      MomentIndex moment) {
  for (auto each = std::ranges::upper_bound(playback.values, moment, {}, &CellValue::moment);
       each != playback.values.begin();)
    if (--each; each->store == store && each->cell == cell)
      return &each->number;
  return nullptr;
}

const Binding *bindingOf(const Playback &playback, ValueId value, MomentIndex moment) {
  for (auto each = std::ranges::upper_bound(playback.bindings, moment, {}, &Binding::from);
       each != playback.bindings.begin();)
    if (--each; each->value == value && each->holdsAt(moment))
      return &*each;
  return nullptr;
}

const Binding *nameOf(const Snapshot &ir, const Playback &playback, const MemoryAccess &touch) {
  const OpId op = playback.moments[touch.moment].op;
  const Binding *best = nullptr;
  // The end of a linalg op's body writes to what the op was given.
  for (const OpId user : {op, ir.parent(op)}) {
    std::vector<ValueId> values;
    for (const ReferenceRow &operand : ir.version(user).operands)
      values.push_back(ValueId{operand.id});
    std::ranges::copy(ir.definedBy(user), std::back_inserter(values));
    // What is written comes last.
    if (touch.writes)
      std::ranges::reverse(values);
    for (const ValueId value : values) {
      const Binding *name = bindingOf(playback, value, touch.moment);
      if (!name || name->store != touch.store)
        continue;
      if (name->cells == touch.cells)
        return name;
      if (!best && name->cells.contains(touch.cells.offset))
        best = name;
    }
    if (best)
      break;
  }
  return best;
}

std::optional<std::vector<int64_t>> indexIn(const CellRange &view, int64_t cell) {
  const int64_t count = view.count();
  int64_t position = view.isAllOf(count) ? cell : 0;
  while (position >= 0 && position < std::min(count, kMostSearched) &&
         view.cellAt(position) != cell)
    ++position;
  if (position < 0 || position >= count || view.cellAt(position) != cell)
    return std::nullopt;
  std::vector<int64_t> index(view.sizes.size());
  for (size_t dim = index.size(); dim-- > 0; position /= view.sizes[dim])
    index[dim] = position % view.sizes[dim];
  return index;
}

Scene sceneAt(const Snapshot &ir, const Playback &playback, MomentIndex moment) {
  Scene scene;
  std::vector<Scene::Box> all(playback.stores.size());
  std::vector<MomentIndex> lastUse(all.size());
  std::vector<MomentIndex> lastWrite(all.size(), kNever);
  for (const Binding &binding : playback.bindings) {
    if (!binding.holdsAt(moment))
      continue;
    // In a recursion, the innermost call has the name.
    if (binding.store == kNoBuffer)
      std::erase_if(scene.numbers,
                    [&](const Binding *each) { return each->value == binding.value; });
    (binding.store == kNoBuffer ? scene.numbers : all[binding.store].names).push_back(&binding);
    if (binding.store != kNoBuffer) {
      lastUse[binding.store] = binding.from;
      all[binding.store].focus = binding.cells.offset;
    }
  }
  if (scene.numbers.size() > kMostNumbers)
    scene.numbers.erase(scene.numbers.begin(), scene.numbers.end() - kMostNumbers);
  for (const MemoryAccess &touch : playback.accesses) {
    if (touch.moment > moment)
      break;
    if (touch.writes)
      lastWrite[touch.store] = touch.moment;
    if (touch.moment >= lastUse[touch.store]) {
      lastUse[touch.store] = touch.moment;
      all[touch.store].focus = touch.cells.offset;
    }
  }
  for (BufferIndex index = 0; index < all.size(); ++index) {
    const PlaybackBuffer &store = playback.stores[index];
    Scene::Box &box = all[index];
    box.store = index;
    box.isFreed = store.freed <= moment;
    if (store.freed == moment)
      lastUse[index] = moment;
    // A buffer on the heap is there until it is freed, with or without a name.
    if (store.born <= moment &&
        (!box.names.empty() || (store.kind == PlaybackBuffer::Kind::Heap && store.freed >= moment)))
      scene.boxes.push_back(std::move(box));
  }
  thinOut(scene, lastUse);

  std::vector<Scene::Box *> shown(all.size());
  for (Scene::Box &box : scene.boxes) {
    shown[box.store] = &box;
    const MomentIndex written = lastWrite[box.store];
    if (const auto copy =
            copyAt(ir, playback, written == kNever ? playback.stores[box.store].born : written);
        copy && copy->second->store == box.store &&
        copy->second->cells.count() == playback.stores[box.store].cells)
      box.copyOf = copy->first->value;
  }
  for (const CellValue &value : playback.values)
    if (value.moment <= moment && shown[value.store])
      shown[value.store]->values[value.cell] = &value.number;
  if (playback.returned && moment + 1 == playback.moments.size())
    markResults(ir, playback, scene);
  if (const auto copy = copyAt(ir, playback, moment))
    scene.copy = {copy->first->store, copy->second->store, copy->second->cells};
  return scene;
}

} // namespace irscope::analysis
