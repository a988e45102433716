#pragma once

#include "graph/Units.h"

namespace irscope::graph {

/// `count` layers of `period` units, one after another in the text. They compute the same, into the
/// same shapes, and are wired alike within.
struct Repeat {
  uint32_t first = 0;
  uint32_t period = 0;
  uint32_t count = 0;

  [[nodiscard]] uint32_t end() const { return first + period * count; }
};

/// In order, and without overlap. Those that save the most nodes are taken first.
std::vector<Repeat> repeatsOf(const Units &units);

} // namespace irscope::graph
