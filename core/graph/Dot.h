#pragma once

#include "graph/Graph.h"

#include <array>

namespace irscope::graph {

/// Sizes in points. Labels are set in a monospaced font whose characters are this wide.
inline constexpr double kCharacterWidth = 7.3;
inline constexpr double kNodeHeight = 26;

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart, with
/// two of Paul Tol's in place of their yellow and black. As 0xRRGGBB.
inline constexpr std::array<uint32_t, 8> kBufferColours = {0x0072B2, 0xE69F00, 0xCC79A7, 0x009E73,
                                                           0xD55E00, 0x56B4E9, 0x999933, 0x7A5FC0};
inline uint32_t colourOfBuffer(uint32_t number) {
  return kBufferColours.at((number - 1) % kBufferColours.size());
}

/// "+", "−", "~", "↑" or nothing: marks never rest on colour alone.
std::string_view signOf(query::Mark mark);
/// The label as it is drawn, with its sign and its fold marker.
std::string captionOf(const Node &node);

enum class DotUse : uint8_t {
  /// Only the sizes. It needs no fonts, and graphs that differ only in looks have the same text.
  Layout,
  Export,
};
std::string toDot(const Graph &graph, DotUse use);

} // namespace irscope::graph
