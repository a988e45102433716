#include "session/Columns.h"

#include "session/Chunks.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace irscope::session {
namespace {

constexpr unsigned kSlotBits = 3;
constexpr unsigned kSlots = 1U << kSlotBits;
/// A distance above this starts a run of its own.
constexpr uint32_t kNear = 16;
constexpr size_t kLongestCode = 5;

uint32_t zigzag(uint32_t delta) { return (delta << 1) ^ (0U - (delta >> 31)); }
uint32_t unzigzag(uint32_t distance) { return (distance >> 1) ^ (0U - (distance & 1)); }

/// A column interleaves a few slow runs, such as the ids of old ops and of new ones. Coded against
/// the run that it continues, a rewrite has the same bytes wherever in the module it happens.
class Runs {
public:
  uint64_t encode(uint32_t value) {
    unsigned slot = 0;
    uint32_t distance = zigzag(value - last_[0]);
    if (distance > 2)
      for (unsigned other = 1; other < kSlots; ++other)
        if (const uint32_t each = zigzag(value - last_[other]); each < distance) {
          distance = each;
          slot = other;
        }
    advance(slot, distance, value);
    return uint64_t{distance} << kSlotBits | slot;
  }

  uint32_t decode(uint64_t code) {
    const unsigned slot = code % kSlots;
    const auto distance = static_cast<uint32_t>(code >> kSlotBits);
    const uint32_t value = last_[slot] + unzigzag(distance);
    advance(slot, distance, value);
    return value;
  }

private:
  void advance(unsigned slot, uint32_t distance, uint32_t value) {
    const unsigned dropped = distance > kNear ? kSlots - 1 : slot;
    // A loop of fixed length is unrolled, where a shift by `dropped` would call memmove.
    if (dropped > 0)
      for (unsigned index = kSlots - 1; index > 0; --index)
        last_[index] = index <= dropped ? last_[index - 1] : last_[index];
    last_[0] = value;
  }

  std::array<uint32_t, kSlots> last_{};
};

uint64_t takeCode(std::string_view &rest) {
  uint64_t code = 0;
  for (size_t index = 0; index < std::min(kLongestCode, rest.size()); ++index) {
    const auto byte = static_cast<uint8_t>(rest[index]);
    code |= uint64_t{byte & 0x7FU} << 7 * index;
    if (byte < 0x80) {
      rest.remove_prefix(index + 1);
      return code;
    }
  }
  throw FormatError("the session is damaged: a table ends early");
}

} // namespace

std::string packColumns(Cells<const std::byte> cells) {
  const size_t rows = cells.rowCount();
  std::string packed;
  for (size_t column = 0; column < cells.width; ++column) {
    const size_t filled = packed.size();
    packed.resize(filled + rows * kLongestCode);
    char *end = packed.data() + filled;
    Runs runs;
    for (size_t row = 0; row < rows; ++row) {
      uint32_t value = 0;
      std::memcpy(&value, cells.at(row, column), sizeof value);
      uint64_t code = runs.encode(value);
      for (; code >= 0x80; code >>= 7)
        *end++ = static_cast<char>(code | 0x80);
      *end++ = static_cast<char>(code);
    }
    packed.resize(end - packed.data());
  }
  return packed;
}

void unpackColumns(std::string_view packed, size_t width, Cells<std::byte> cells) {
  const size_t rows = cells.rowCount();
  for (size_t column = 0; column < std::min(width, cells.width); ++column) {
    Runs runs;
    for (size_t row = 0; row < rows; ++row) {
      const uint32_t value = runs.decode(takeCode(packed));
      std::memcpy(cells.at(row, column), &value, sizeof value);
    }
  }
}

void unpackPlanes(std::string_view planes, size_t width, Cells<std::byte> cells) {
  const size_t rows = cells.rowCount();
  for (size_t column = 0; column < std::min(width, cells.width); ++column) {
    uint32_t value = 0;
    for (size_t row = 0; row < rows; ++row) {
      uint32_t distance = 0;
      for (size_t plane = 0; plane < sizeof value; ++plane)
        distance |= uint32_t{static_cast<uint8_t>(planes[(plane * width + column) * rows + row])}
                    << 8 * plane;
      value += unzigzag(distance);
      std::memcpy(cells.at(row, column), &value, sizeof value);
    }
  }
}

} // namespace irscope::session
