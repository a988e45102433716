#pragma once

#include <cstdint>

namespace irscope {

/// One round of a 64-bit hash. Keys are made for every op at every pass, so it is inline.
inline uint64_t mixed(uint64_t hash, uint64_t word) {
  const __uint128_t product = __uint128_t{hash ^ word} * 0x9E3779B97F4A7C15ULL;
  return (static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64)) +
         0x2545F4914F6CDD1DULL;
}

template <class... Words> uint64_t hashOf(Words... words) {
  uint64_t hash = 0;
  ((hash = mixed(hash, static_cast<uint64_t>(words))), ...);
  return hash;
}

} // namespace irscope
