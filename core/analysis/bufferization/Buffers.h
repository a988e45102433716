#pragma once

#include "trace/Trace.h"

#include <array>

namespace irscope::analysis {

/// Says which buffer each tensor and memref ends up in, so that a buffer has one letter and one
/// colour at every step. A value that may be one of several buffers takes the first.
class Buffers {
public:
  Buffers() = default;
  explicit Buffers(const Trace &trace);

  /// From 1 within its function; 0 for a value that is no tensor or memref, or is too new.
  [[nodiscard]] uint32_t numberOf(ValueId value) const {
    return raw(value) < numbers_.size() ? numbers_[raw(value)] : 0;
  }
  /// A to Z, then AA.
  static std::string letter(uint32_t number);

private:
  std::vector<uint32_t> numbers_;
};

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart, with
/// two of Paul Tol's in place of their yellow and black. As 0xRRGGBB.
inline constexpr std::array<uint32_t, 8> kBufferColours = {0x0072B2, 0xE69F00, 0xCC79A7, 0x009E73,
                                                           0xD55E00, 0x56B4E9, 0x999933, 0x7A5FC0};
inline uint32_t colourOfBuffer(uint32_t number) {
  return kBufferColours.at((number - 1) % kBufferColours.size());
}

} // namespace irscope::analysis
