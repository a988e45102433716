#pragma once

#include "graph/Graph.h"

namespace irscope::graph {

inline constexpr int kPointsPerInch = 72;

/// The label as it is drawn, with its sign and its fold marker.
std::string captionOf(const Node &node);

/// "copy", "3 copies"; empty for a node that caused none.
std::string badgeOf(const Node &node);
/// "◀ 3 ▶", as wide for every layer of the repeat; empty for other nodes.
std::string pagerOf(const Node &node);
/// All that the drawing says about a node, in words, for a tooltip or a screen reader.
std::string descriptionOf(const Node &node);

enum class DotUse : uint8_t {
  /// Only the sizes. It needs no fonts, and graphs that differ only in looks have the same text.
  Layout,
  Export,
};
std::string toDot(const Graph &graph, DotUse use);

} // namespace irscope::graph
