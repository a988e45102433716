#pragma once

#include "graph/Graph.h"

namespace irscope::graph {

/// In points, with y growing downwards.
struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  Point corner;
  double width = 0;
  double height = 0;
};

struct Curve {
  /// A start, then three points for each cubic Bézier segment. Empty if Graphviz gave none.
  std::vector<Point> points;
  Point tip;
};

/// Where the parts of a Graph go, in the same order.
struct Layout {
  Box bounds;
  std::vector<Box> nodes;
  std::vector<Curve> edges;
  std::vector<Box> clusters;
};

/// Reads what `dot -Tjson0` made of `toDot(graph)`. Null if that is not what it is.
std::optional<Layout> parseLayout(const Graph &graph, std::string_view json);

} // namespace irscope::graph
