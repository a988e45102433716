#include "interpreter/machine/Buffer.h"

#include "interpreter/machine/Stop.h"
#include "support/Text.h"

#include <bit>
#include <sys/mman.h>

namespace irscope::interpreter {
namespace {

/// Far above any memory, and low enough that positions do not overflow.
constexpr int64_t kMostCells = int64_t{1} << 56;

int64_t memoryLimit = int64_t{4} << 30;
int64_t memoryUsed = 0;

[[noreturn]] void refuse(int64_t bytes) {
  throw LimitReached(concat("it needs ", bytes >> 20, " MB, and the memory limit is ",
                            memoryLimit >> 20, " MB (--max-memory-mb)"));
}

} // namespace

void setMemoryLimit(int64_t bytes) { memoryLimit = bytes; }

void requireMemory(int64_t bytes) {
  if (bytes > memoryLimit)
    refuse(bytes);
}

void Storage::allocate(int64_t bytes, bool zeroed) {
  release();
  if (bytes <= std::ssize(small_)) {
    small_ = {};
    data_ = small_.data();
    return;
  }
  requireMemory(memoryUsed + bytes);
  data_ = zeroed ? std::calloc(bytes, 1) : std::malloc(bytes);
  if (!data_)
    throw LimitReached("the system has no more memory");
  bytes_ = bytes;
  memoryUsed += bytes;
}

void Storage::allocateShared(int64_t bytes) {
  release();
  bytes = std::max<int64_t>(bytes, 1);
  requireMemory(memoryUsed + bytes);
  void *mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (mapped == MAP_FAILED)
    throw LimitReached("the system has no more memory");
  data_ = mapped;
  bytes_ = bytes;
  isShared_ = true;
  memoryUsed += bytes;
}

void Storage::release() {
  if (std::exchange(isShared_, false))
    munmap(data_, bytes_);
  else if (bytes_)
    std::free(data_);
  memoryUsed -= std::exchange(bytes_, 0);
  data_ = nullptr;
}

Buffer::Buffer(const Element &element, int64_t cells, const Start &start)
    : element_(&element), bytes_(cells * element.bytes), grain_(std::countr_zero(element.bytes)) {
  if (cells > kMostCells)
    throw LimitReached("it needs more memory than any machine has");
  reset(start);
}

void Buffer::reset(const Start &start) {
  data_.release();
  taints_.release();
  start_ = start;
  const auto *splat = std::get_if<Scalar>(&start_);
  tainted_ = splat && splat->taint ? bytes_ >> grain_ : 0;
}

void Buffer::discard() {
  if (!data())
    data_.allocate(bytes_, false);
  taints_.release();
  tainted_ = 0;
}

void Buffer::materialize() {
  if (data())
    return;
  const int64_t cells = bytes_ >> grain_;
  const auto *splat = std::get_if<Scalar>(&start_);
  if (tainted_) {
    taints_.allocate(cells * int64_t{sizeof(Taint)}, false);
    std::fill_n(taints_.get<Taint>(), cells, splat->taint);
  }
  const bool isZero = splat && splat->bits.wide == 0;
  data_.allocate(bytes_, isZero);
  if (!isZero)
    writeStart();
}

void Buffer::share() {
  if (data_.isShared())
    return;
  const std::vector<std::byte> written(data(), data() + (data() ? bytes_ : 0));
  const bool wasWritten = data() != nullptr;
  data_.allocateShared(bytes_);
  if (wasWritten)
    std::ranges::copy(written, data());
  else
    writeStart();
  discard();
}

void Buffer::prepareFor(const Element &element, int64_t at, const Element &byte) {
  if (std::exchange(isUntyped, false) && !data() && (bytes_ | at) % element.bytes == 0) {
    element_ = &element;
    grain_ = std::countr_zero(element.bytes);
    accessMarks.release();
    reset(start_);
  }
  if ((element.bytes | at) % (1 << grain_) == 0)
    return;
  // From now on, each byte is written or not by itself.
  materialize();
  if (tainted_) {
    const std::vector<Taint> coarse(taints_.get<Taint>(),
                                    taints_.get<Taint>() + (bytes_ >> grain_));
    taints_.allocate(bytes_ * int64_t{sizeof(Taint)}, false);
    for (int64_t each = 0; each < bytes_; ++each)
      taints_.get<Taint>()[each] = coarse[each >> grain_];
    tainted_ <<= grain_;
  } else {
    taints_.release();
  }
  accessMarks.release();
  element_ = &byte;
  grain_ = 0;
}

void Buffer::writeStart() {
  const int64_t cells = bytes_ >> grain_;
  const auto *splat = std::get_if<Scalar>(&start_);
  std::array<Int128, kBatch> lanes;
  if (splat)
    element_->fillLanes(lanes.data(), std::min<int64_t>(kBatch, cells), splat->bits);
  for (int64_t first = 0; first < cells; first += kBatch) {
    const size_t count = std::min<int64_t>(kBatch, cells - first);
    if (!splat)
      std::get<Seeding>(start_).generate(*element_, first, 1, count, lanes.data());
    element_->store(lanes.data(), count, data() + (first << grain_), element_->bytes);
  }
}

bool Buffer::read(const Element &element, int64_t at, int64_t stride, size_t count, void *lanes,
                  Taint *taints) {
  // Cells are quicker to read a few at a time.
  shortReads_ += count <= 64;
  if (!data() && (&element != element_ || shortReads_ > 16 + bytes_ / 256))
    materialize();
  if (data())
    element.load(data() + at, stride, count, lanes);
  else if (const auto *splat = std::get_if<Scalar>(&start_))
    element.fillLanes(lanes, count, splat->bits);
  else
    std::get<Seeding>(start_).generate(element, at >> grain_, stride >> grain_, count, lanes);
  return tainted_ && readTaints(element, at, stride, count, taints);
}

bool Buffer::readTaints(const Element &element, int64_t at, int64_t stride, size_t count,
                        Taint *taints) const {
  if (!tainted_)
    return false;
  if (!data()) {
    std::fill_n(taints, count, std::get<Scalar>(start_).taint);
    return true;
  }
  const Taint *cell = taints_.get<Taint>() + (at >> grain_);
  const unsigned pieces = element.bytes >> grain_;
  Taint any = 0;
  if (pieces == 1 && std::cmp_equal(stride, element.bytes)) {
    for (size_t index = 0; index < count; ++index)
      any |= taints[index] = cell[index];
  } else {
    for (size_t index = 0; index < count; ++index, cell += stride >> grain_)
      any |= taints[index] = pieces == 1 ? *cell : *std::max_element(cell, cell + pieces);
  }
  return any != 0;
}

void Buffer::write(const Element &element, int64_t at, int64_t stride, size_t count,
                   const void *lanes, const Taint *taints) {
  if (!data())
    materialize();
  element.store(lanes, count, data() + at, stride);
  if (tainted_ || taints)
    writeTaints(element, at, stride, count, taints);
}

void Buffer::writeTaints(const Element &element, int64_t at, int64_t stride, size_t count,
                         const Taint *taints) {
  static constexpr std::array<Taint, kBatch> kNone{};
  if (!taints_.get())
    taints_.allocate((bytes_ >> grain_) * int64_t{sizeof(Taint)}, true);
  const Taint *from = taints ? taints : kNone.data();
  Taint *cell = taints_.get<Taint>() + (at >> grain_);
  const unsigned pieces = element.bytes >> grain_;
  int change = 0;
  const auto set = [&](Taint &old, Taint taint) {
    change += (taint != 0) - (old != 0);
    old = taint;
  };
  if (pieces == 1 && std::cmp_equal(stride, element.bytes)) {
    for (size_t index = 0; index < count; ++index)
      set(cell[index], from[index]);
  } else {
    for (size_t index = 0; index < count; ++index, cell += stride >> grain_)
      for (unsigned piece = 0; piece < pieces; ++piece)
        set(cell[piece], from[index]);
  }
  tainted_ += change;
}

} // namespace irscope::interpreter
