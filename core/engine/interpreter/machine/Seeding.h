#pragma once

#include "interpreter/machine/Element.h"

#include <compare>
#include <map>
#include <vector>

namespace irscope::interpreter {

/// Another seed, for a part of what `seed` stands for.
uint64_t mixed(uint64_t seed, uint64_t part);
uint64_t mixed(uint64_t seed, llvm::StringRef part);

/// Particular numbers to mix among seeded ones, such as the constants of a program.
struct Pool {
  /// A copy that lasts as long as the process, as the arrays that point to it may.
  [[nodiscard]] const Pool *kept() const;

  /// The numbers that `element` can hold, as its lanes. Each float is there eight times, of which
  /// two are moved by one step.
  [[nodiscard]] const std::vector<std::byte> &lanesOf(const Element &element) const;

  std::vector<int64_t> integers;
  std::vector<double> reals;
  mutable std::map<const Element *, std::vector<std::byte>> converted;
};

/// Numbers that are a function of their position, so that they need no memory.
struct Seeding {
  enum class Floats : uint8_t {
    Coarse, ///< Odd multiples of 1/64 between -2 and 2, so that most sums are exact.
    Halves, ///< Multiples of 1/2 between -4 and 4, so that there are ties and zeros.
    Fine,   ///< Between -2 and 2, with all their bits.
    Edges,  ///< The largest and the smallest of their type.
  };

  uint64_t seed = 0;
  /// Integers are from `lowest` on, and there are `choices` of them; with none, they are those at
  /// the edges of their type.
  int32_t lowest = -8;
  uint32_t choices = 17;
  bool isPositive = false;
  Floats floats = Floats::Coarse;
  /// Each float is scaled by one of so many powers of two.
  int8_t lowestExponent = 0;
  uint8_t exponents = 1;
  /// So many of eight elements are from the pool. Floats are then moved by up to one step.
  uint8_t poolEighths = 0;
  const Pool *pool = nullptr;

  /// The lanes at `first`, `first + stride` and so on.
  void generate(const Element &element, int64_t first, int64_t stride, size_t count,
                void *lanes) const;
  auto operator<=>(const Seeding &) const = default;
};

} // namespace irscope::interpreter
