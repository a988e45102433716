#pragma once

#include "evaluation_generated.h"
#include "session/Evaluation.h"

#include <bit>

namespace irscope::session {

inline wire::Number toWire(const Number &number) {
  return {static_cast<uint8_t>(number.kind), number.integer, number.real,
          number.isWide() ? std::bit_cast<double>(number.high) : number.imaginary};
}

/// A kind from a newer irscope reads as undefined.
inline Number fromWire(const wire::Number &stored) {
  if (stored.kind() > raw(Number::Kind::WideUnsigned))
    return {};
  Number number{Number::Kind{stored.kind()}, stored.integer(), stored.real(), stored.imaginary()};
  if (number.isWide())
    number.high = std::bit_cast<int64_t>(std::exchange(number.imaginary, 0));
  return number;
}

} // namespace irscope::session
