#include "interpreter/machine/Seeding.h"

#include <bit>
#include <cmath>
#include <deque>
#include <llvm/Support/xxhash.h>

namespace irscope::interpreter {

namespace {

using Floats = Seeding::Floats;

/// Products of larger numbers would overflow a float of 16 bits.
constexpr int kLargestNarrowExponent = 2;

/// 32 bits wide, so that it is vectorized.
uint32_t noise(uint32_t key, uint32_t position) {
  uint32_t bits = position * 0x9e3779b1U + key;
  bits = (bits ^ bits >> 16) * 0x85ebca6bU;
  return (bits ^ bits >> 13) * 0xc2b2ae35U;
}

/// `Floats` as a grid: `2^bits` points, `step` apart, from `first` on.
struct Grid {
  Grid(const Seeding &seeding, const Element &element)
      : lowestExponent(seeding.lowestExponent), exponents(seeding.exponents) {
    const bool isHalves = seeding.floats == Floats::Halves;
    bits = isHalves ? 4 : seeding.floats == Floats::Coarse ? 7 : 23;
    step = std::ldexp(isHalves ? 8.0F : 4.0F, -static_cast<int>(bits));
    first = isHalves ? -4 : step / 2 - 2;
    if (seeding.isPositive) {
      --bits;
      first = step / 2;
    }
    if (element.bits <= 16)
      exponents =
          std::clamp<int>(kLargestNarrowExponent + 1 - lowestExponent, 1, seeding.exponents);
  }

  [[nodiscard]] float at(uint32_t random) const {
    const uint32_t exponent = 127 + lowestExponent + ((random & 0xff) * exponents >> 8);
    return (static_cast<float>(static_cast<int32_t>(random >> (32 - bits))) * step + first) *
           std::bit_cast<float>(exponent << 23);
  }

  uint32_t bits;
  float step;
  float first;
  int32_t lowestExponent;
  uint32_t exponents;
};

IRSCOPE_WIDE_VECTORS void generateFloats(uint32_t key, uint32_t position, uint32_t stride,
                                         Grid grid, size_t count, float *lanes) {
  for (size_t index = 0; index < count; ++index, position += stride)
    lanes[index] = grid.at(noise(key, position));
}

Bits integerEdge(const Element &element, uint32_t random) {
  using llvm::APInt;
  const unsigned bits = element.bits;
  const std::array bases{APInt::getZero(bits), APInt::getSignedMinValue(bits),
                         APInt::getOneBitSet(bits, (random >> 8 & 0xff) % bits),
                         APInt(64, mixed(random, 0)).sextOrTrunc(bits)};
  APInt value = bases[random >> 30];
  value += (random >> 20 & 0xff) % 3;
  return element.fromPattern(--value);
}

Bits floatEdge(const Element &element, uint32_t random) {
  using llvm::APFloat;
  const llvm::fltSemantics &type = *element.semantics;
  const int lowest = APFloat::semanticsMinExponent(type);
  const int any = lowest + static_cast<int>((random >> 8 & 0xffff) %
                                            (APFloat::semanticsMaxExponent(type) - lowest));
  APFloat value = std::array{APFloat::getLargest(type), APFloat::getSmallest(type),
                             APFloat::getSmallestNormalized(type),
                             APFloat(std::ldexp(1.5, std::min(any, 1000)))}[random >> 30];
  if ((random >> 29 & 1) && APFloat::semanticsHasSignedRepr(value.getSemantics()))
    value.changeSign();
  return element.fromFloat(value);
}

/// Replaces so many of eight lanes by one of the pool's.
template <class Lane>
[[gnu::always_inline]] inline void mixIn(uint32_t key, uint32_t position, uint32_t stride,
                                         uint32_t eighths, const std::vector<std::byte> &pool,
                                         size_t count, Lane *__restrict lanes) {
  const auto *__restrict choices = reinterpret_cast<const Lane *>(pool.data());
  const auto size = static_cast<uint32_t>(pool.size() / sizeof(Lane));
  for (size_t index = 0; index < count; ++index, position += stride) {
    const uint32_t random = noise(key, position);
    const Lane choice = choices[(random >> 8 & 0xffff) * size >> 16];
    lanes[index] = random >> 29 < eighths ? choice : lanes[index];
  }
}

IRSCOPE_WIDE_VECTORS void mixInPool(uint32_t key, uint32_t position, uint32_t stride,
                                    uint32_t eighths, const std::vector<std::byte> &pool,
                                    unsigned laneBytes, size_t count, void *lanes) {
  if (laneBytes == sizeof(uint32_t))
    mixIn(key, position, stride, eighths, pool, count, static_cast<uint32_t *>(lanes));
  else if (laneBytes == sizeof(uint64_t))
    mixIn(key, position, stride, eighths, pool, count, static_cast<uint64_t *>(lanes));
  else
    mixIn(key, position, stride, eighths, pool, count, static_cast<Int128 *>(lanes));
}

} // namespace

uint64_t mixed(uint64_t seed, uint64_t part) {
  const std::array words{seed, part};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(words.data()), sizeof words});
}

uint64_t mixed(uint64_t seed, llvm::StringRef part) { return mixed(seed, llvm::xxh3_64bits(part)); }

const Pool *Pool::kept() const {
  static std::deque<Pool> pools;
  return &pools.emplace_back(*this);
}

const std::vector<std::byte> &Pool::lanesOf(const Element &element) const {
  const auto [entry, isNew] = converted.try_emplace(&element);
  std::vector<std::byte> &lanes = entry->second;
  if (!isNew)
    return lanes;
  const auto add = [&](const Bits &value) {
    const size_t count = lanes.size() / element.laneBytes;
    lanes.resize(lanes.size() + element.laneBytes);
    element.setLane(lanes.data(), count, value);
  };
  if (element.isInteger())
    for (const int64_t each : integers)
      add(element.fromInteger(each));
  for (const double each : element.isFloat() ? llvm::ArrayRef(reals) : llvm::ArrayRef<double>()) {
    const Bits value = element.fromDouble(each);
    if (std::isfinite(each) == std::isfinite(element.toDouble(value)))
      for (int copy = 0; copy < 8; ++copy)
        add(copy < 2 && std::isnormal(each) ? element.neighbour(value, copy == 1) : value);
  }
  return lanes;
}

void Seeding::generate(const Element &element, int64_t first, int64_t stride, size_t count,
                       void *lanes) const {
  const auto at = [key = static_cast<uint32_t>(seed), start = static_cast<uint32_t>(first),
                   step = static_cast<uint32_t>(stride)](size_t index) {
    return noise(key, start + static_cast<uint32_t>(index) * step);
  };
  const Grid grid(*this, element);
  const auto any = [&](uint32_t random) {
    if (element.part) {
      Bits value;
      value.complex = {grid.at(random), grid.at(noise(random, 1))};
      element.narrow(&value, 1);
      return value;
    }
    if (!element.isFloat())
      return choices ? element.fromInteger(int64_t{lowest} + (random >> 8) % choices)
                     : integerEdge(element, random);
    if (floats == Floats::Edges)
      return floatEdge(element, random);
    return element.fromDouble(grid.at(random) *
                              (floats == Floats::Fine ? 1 + noise(random, 1) * 0x1p-55 : 1));
  };
  if (element.lane == Lane::Single && floats != Floats::Edges) {
    generateFloats(seed, first, stride, grid, count, static_cast<float *>(lanes));
    element.narrow(lanes, count);
  } else if (element.lane == Lane::Integer && choices) {
    for (size_t index = 0; index < count; ++index)
      static_cast<int64_t *>(lanes)[index] =
          lowest + static_cast<int64_t>(uint64_t{at(index)} * choices >> 32);
    element.narrow(lanes, count);
  } else {
    for (size_t index = 0; index < count; ++index)
      element.setLane(lanes, index, any(at(index)));
  }
  if (poolEighths)
    if (const std::vector<std::byte> &choices = pool->lanesOf(element); !choices.empty())
      mixInPool(seed >> 32, first, stride, poolEighths, choices, element.laneBytes, count, lanes);
}

} // namespace irscope::interpreter
