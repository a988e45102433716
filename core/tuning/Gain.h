#pragma once

#include <string>

namespace irscope::tuning {

struct Gain {
  std::string change;
  std::string effect; ///< What it measurably did, and its price.

  [[nodiscard]] std::string text() const { return change + ": " + effect; }
};

} // namespace irscope::tuning
