#pragma once

#include "interpreter/machine/Element.h"

namespace irscope::interpreter {

/// Another seed, for a part of what `seed` stands for.
uint64_t mixed(uint64_t seed, uint64_t part);
uint64_t mixed(uint64_t seed, llvm::StringRef part);

/// Numbers that are a function of their position, so that they need no memory.
struct Seeding {
  uint64_t seed = 0;
  /// Integers are from `lowest` on, and there are `choices` of them; with none, they are those at
  /// the edges of their type.
  int32_t lowest = -8;
  uint32_t choices = 17;
  /// Floats are odd multiples of 1/64 between -2 and 2, so that most sums of them are exact.
  bool isPositive = false;

  /// The lanes at `first`, `first + stride` and so on.
  void generate(const Element &element, int64_t first, int64_t stride, size_t count,
                void *lanes) const;
  bool operator==(const Seeding &) const = default;
};

} // namespace irscope::interpreter
