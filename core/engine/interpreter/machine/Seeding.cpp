#include "interpreter/machine/Seeding.h"

#include <llvm/Support/xxhash.h>

namespace irscope::interpreter {
namespace {

/// 32 bits wide, so that it is vectorized.
uint32_t noise(uint32_t key, uint32_t position) {
  uint32_t bits = position * 0x9e3779b1U + key;
  bits = (bits ^ bits >> 16) * 0x85ebca6bU;
  return (bits ^ bits >> 13) * 0xc2b2ae35U;
}

float realOf(uint32_t random, bool isPositive) {
  return static_cast<float>(static_cast<int32_t>(random >> (isPositive ? 26 : 25)) * 2 +
                            (isPositive ? 1 : -127)) /
         64;
}

IRSCOPE_WIDE_VECTORS void generateFloats(uint32_t key, uint32_t position, uint32_t prepared,
                                         bool isPositive, size_t count, float *lanes) {
  for (size_t index = 0; index < count; ++index, position += prepared)
    lanes[index] = realOf(noise(key, position), isPositive);
}

Bits edge(const Element &element, uint32_t random) {
  using llvm::APInt;
  const unsigned bits = element.bits;
  const std::array bases{APInt::getZero(bits), APInt::getSignedMinValue(bits),
                         APInt::getOneBitSet(bits, (random >> 8 & 0xff) % bits),
                         APInt(64, mixed(random, 0)).sextOrTrunc(bits)};
  APInt value = bases[random >> 30];
  value += (random >> 20 & 0xff) % 3;
  return element.fromPattern(--value);
}

} // namespace

uint64_t mixed(uint64_t seed, uint64_t part) {
  const std::array words{seed, part};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(words.data()), sizeof words});
}

uint64_t mixed(uint64_t seed, llvm::StringRef part) { return mixed(seed, llvm::xxh3_64bits(part)); }

void Seeding::generate(const Element &element, int64_t first, int64_t stride, size_t count,
                       void *lanes) const {
  const auto at = [key = static_cast<uint32_t>(seed), start = static_cast<uint32_t>(first),
                   prepared = static_cast<uint32_t>(stride)](size_t index) {
    return noise(key, start + static_cast<uint32_t>(index) * prepared);
  };
  const auto real = [&](uint32_t random) { return realOf(random, isPositive); };
  if (element.lane == Lane::Single) {
    generateFloats(seed, first, stride, isPositive, count, static_cast<float *>(lanes));
    if (element.bits < 16)
      element.narrow(lanes, count);
    return;
  }
  if (element.lane == Lane::Integer && choices) {
    for (size_t index = 0; index < count; ++index)
      static_cast<int64_t *>(lanes)[index] =
          lowest + static_cast<int64_t>(uint64_t{at(index)} * choices >> 32);
    element.narrow(lanes, count);
    return;
  }
  for (size_t index = 0; index < count; ++index) {
    const uint32_t random = at(index);
    Bits value;
    if (element.part) {
      value.complex = {real(random), real(noise(random, 1))};
      element.narrow(&value, 1);
    } else if (element.isFloat()) {
      value = element.fromDouble(real(random));
    } else {
      value = choices ? element.fromInteger(int64_t{lowest} + (random >> 8) % choices)
                      : edge(element, random);
    }
    element.setLane(lanes, index, value);
  }
}

} // namespace irscope::interpreter
