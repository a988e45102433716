#pragma once

#include "graph/Repeats.h"

namespace irscope::graph {

/// What is drawn as one node until it is opened, or for a repeat as one box.
struct Part {
  enum class Kind : uint8_t {
    Unit,
    Chain,   ///< Units of which each feeds only the next.
    Stretch, ///< Neighbours in the text, where there are too many to draw.
    Repeat,
  };

  Kind kind{};
  /// The unit that it is known by: its first, or a chain's heavy one.
  uint32_t unit = 0;
  /// Of a repeat, those of its first layer.
  std::vector<Part> parts;
  Repeat repeat;

  /// With those of all layers.
  [[nodiscard]] std::vector<uint32_t> units() const;
};

/// Groups the units so that no level has much more than `mostNodes` parts.
std::vector<Part> partsOf(const Units &units, size_t mostNodes);

} // namespace irscope::graph
