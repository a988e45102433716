#include "playback/Memory.h"

#include "interpreter/machine/Datum.h"
#include "interpreter/machine/Stop.h"

#include <bit>

namespace irscope::interpreter {
namespace {

/// A larger store keeps only the tile in which each view and each access begins.
constexpr int64_t kMostWholeCells = 1024;
constexpr int64_t kTileRows = 8;
constexpr int64_t kTileColumns = 16;
constexpr size_t kMostCellValues = 200'000;
constexpr size_t kMostAccessesAtOnce = 64;

/// Array::atByte could make the buffer take memory, which calls to the outside would notice.
Number peek(Buffer &buffer, const Element &element, int64_t byte) {
  Scalar scalar;
  if (const Buffer::Start *start = buffer.start(); !start)
    buffer.read(element, byte, 0, 1, &scalar.bits, &scalar.taint);
  else if (const auto *seeding = std::get_if<Seeding>(start))
    seeding->generate(buffer.element(), byte >> buffer.grain(), 1, 1, &scalar.bits);
  else
    scalar = std::get<Scalar>(*start);
  return numberOf(element, scalar);
}

bool isSame(const Number &a, const Number &b) {
  const auto bits = [](double real) { return std::bit_cast<uint64_t>(real); };
  return a.kind == b.kind && a.integer == b.integer && bits(a.real) == bits(b.real) &&
         bits(a.imaginary) == bits(b.imaginary);
}

CellRange checked(CellRange range) {
  if (!range.isModest())
    throw LimitReached("it has a shape that is too large to draw");
  return range;
}

CellRange wholeOf(Indices sizes) {
  const Shape strides = rowMajorStrides(sizes);
  return checked({0, {sizes.begin(), sizes.end()}, {strides.begin(), strides.end()}});
}

/// In cells of `unit` bytes, from byte `first` on.
CellRange rangeOf(const Array &view, int64_t unit, int64_t first) {
  const Array array = view.scalars();
  const int64_t span = std::max<int64_t>(array.element->bytes / unit, 1);
  CellRange range{(array.firstByte() - first) / unit, {array.sizes.begin(), array.sizes.end()}};
  for (const int64_t stride : array.strides)
    range.strides.push_back(stride * span);
  if (span > 1) {
    range.sizes.push_back(span);
    range.strides.push_back(1);
  }
  return checked(std::move(range));
}

PlaybackBuffer::Kind kindOf(const Buffer &buffer) {
  switch (buffer.home) {
  case Buffer::Home::Heap:
    return PlaybackBuffer::Kind::Heap;
  case Buffer::Home::Stack:
    return PlaybackBuffer::Kind::Stack;
  case Buffer::Home::Global:
    return buffer.isReadOnly ? PlaybackBuffer::Kind::Constant : PlaybackBuffer::Kind::Global;
  case Buffer::Home::Outside:
    return buffer.allocatedBy ? PlaybackBuffer::Kind::Foreign : PlaybackBuffer::Kind::Argument;
  default:
    return PlaybackBuffer::Kind::Tensor;
  }
}

} // namespace

BufferIndex Memory::add(PlaybackBuffer store, const Array &layout) {
  const BufferIndex index = tracked_.size();
  store.born = now();
  const CellRange grid = wholeOf(store.shape);
  playback_.stores.push_back(std::move(store));
  Tracked &tracked = tracked_.emplace_back(Tracked{nullptr, layout.buffer, layout});
  tracked.layout.buffer.reset();
  if (const int64_t cells = playback_.stores.back().cells; cells > kMostWholeCells)
    look({index, grid});
  else
    for (int64_t cell = 0; cell < cells; ++cell)
      update(index, cell);
  return index;
}

Memory::Place Memory::find(const Array &array) const {
  const auto found = buffers_.find(array.buffer.get());
  if (found == buffers_.end() || array.buffer->home == Buffer::Home::Value)
    return {};
  return {found->second, rangeOf(array, array.buffer->element().bytes, 0)};
}

Memory::Place Memory::ofBuffer(const Array &array, ValueId name) {
  Buffer &buffer = *array.buffer;
  if (!buffers_.contains(&buffer)) {
    const int64_t cells = buffer.bytes() >> buffer.grain();
    const CellRange view = rangeOf(array, buffer.element().bytes, 0);
    std::vector<int64_t> shape = view.sizes;
    if (!view.isAllOf(cells)) {
      const int64_t widest = view.strides.size() > 1 ? std::ranges::max(view.strides) : 0;
      shape = widest > 1 ? std::vector{(cells + widest - 1) / widest, widest} : std::vector{cells};
    }
    const BufferIndex index =
        add({kindOf(buffer), name, std::move(shape), cells, static_cast<uint64_t>(buffer.bytes())},
            {array.buffer, &buffer.element(), {cells}, {1}});
    tracked_[index].kept = array.buffer;
    buffers_[&buffer] = index;
    live_.push_back(index);
  }
  Place place = find(array);
  look(place);
  return place;
}

Memory::Place Memory::ofValue(const Array &array, PlaybackBuffer::Kind kind, ValueId name,
                              bool mayBeKnown) {
  const Array layout = array.scalars();
  const CellRange whole = wholeOf(layout.sizes);
  const auto found = values_.find(array.buffer.get());
  if (mayBeKnown && found != values_.end() && isSameView(tracked_[found->second].layout, layout) &&
      llvm::all_of(tracked_[found->second].cells, [&](const auto &known) {
        return isSame(known.second, peek(*array.buffer, *layout.element,
                                         layout.byteAt(delinearized(known.first, layout.sizes))));
      }))
    return {found->second, whole};
  const BufferIndex index = add({kind, name, whole.sizes, whole.count(),
                                 static_cast<uint64_t>(whole.count() * layout.element->bytes)},
                                layout);
  // A slice shares its source's cells, and must not take its place.
  if (layout.coversBuffer() || found == values_.end())
    values_[array.buffer.get()] = index;
  return {index, whole};
}

Memory::Place Memory::within(BufferIndex store, const Array &part) const {
  const Tracked &tracked = tracked_[store];
  if (playback_.stores[store].isBuffer() || tracked.buffer.lock() != part.buffer)
    return {};
  const Array &layout = tracked.layout;
  if (layout.isDense())
    return {store, rangeOf(part, layout.element->bytes, layout.firstByte())};
  for (int64_t cell = 0; part.rank() == 0 && cell < std::min(layout.count(), kMostWholeCells);
       ++cell)
    if (layout.byteAt(delinearized(cell, layout.sizes)) == part.firstByte())
      return {store, {cell}};
  return {store, wholeOf(layout.sizes)};
}

void Memory::update(BufferIndex store, int64_t cell) {
  Tracked &tracked = tracked_[store];
  const std::shared_ptr<Buffer> buffer = tracked.buffer.lock();
  if (!buffer || buffer->isFreed || cell < 0 || cell >= playback_.stores[store].cells)
    return;
  const Array &layout = tracked.layout;
  const Number number =
      peek(*buffer, *layout.element, layout.byteAt(delinearized(cell, layout.sizes)));
  const auto [known, isNew] = tracked.cells.try_emplace(cell, number);
  if (isNew || !isSame(std::exchange(known->second, number), number))
    playback_.values.push_back({now(), store, cell, number});
}

void Memory::look(const Place &place) {
  const PlaybackBuffer &store = playback_.stores[place.store];
  if (store.cells <= kMostWholeCells || place.cells.count() == 0)
    return;
  const int64_t pitch = store.cells > store.columns() ? store.columns() : kTileColumns;
  const int64_t top = place.cells.offset / pitch / kTileRows * kTileRows;
  const int64_t left = place.cells.offset % pitch / kTileColumns * kTileColumns;
  if (tracked_[place.store].cells.contains(top * pitch + left))
    return;
  for (int64_t row = top; row < top + kTileRows; ++row)
    for (int64_t column = left; column < std::min(left + kTileColumns, pitch); ++column)
      update(place.store, row * pitch + column);
}

void Memory::touch(const Place &place, bool writes) {
  if (place.store == kNoBuffer)
    return;
  const std::span<const MemoryAccess> earlier = playback_.accessesAt(now());
  const auto covers = [&](const MemoryAccess &each) {
    return each.store == place.store && each.writes == writes &&
           (each.cells == place.cells ||
            (place.cells.count() == 1 && each.cells.contains(place.cells.offset)));
  };
  if (earlier.size() >= kMostAccessesAtOnce)
    isStale_ = isStale_ || writes;
  else if (std::ranges::none_of(earlier, covers))
    playback_.accesses.push_back({now(), place.store, writes, place.cells});
}

void Memory::settle() {
  const auto updateAll = [&](BufferIndex store) {
    for (const int64_t cell : std::views::keys(tracked_[store].cells))
      update(store, cell);
  };
  for (const MemoryAccess &touch : playback_.accessesAt(now())) {
    look({touch.store, touch.cells});
    if (touch.writes && touch.cells.count() == 1)
      update(touch.store, touch.cells.offset);
    else if (touch.writes)
      updateAll(touch.store);
  }
  std::erase_if(live_, [&](BufferIndex store) {
    const Buffer &buffer = *tracked_[store].kept;
    if (isStale_)
      updateAll(store);
    if (buffer.isFreed)
      playback_.stores[store].freed = now();
    return buffer.isFreed;
  });
  isStale_ = false;
}

bool Memory::isFull() const { return playback_.values.size() >= kMostCellValues; }

} // namespace irscope::interpreter
