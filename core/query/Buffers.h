#pragma once

#include "trace/Trace.h"

namespace irscope::query {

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

} // namespace irscope::query
