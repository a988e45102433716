#pragma once

#include "graph/Layout.h"

#include <QPainter>

namespace irscope::views {

enum class GraphMode : uint8_t { Before, After, Change };

/// A graph with its geometry, in points.
struct Drawing {
  graph::Graph graph;
  graph::Layout layout;

  [[nodiscard]] QRectF bounds() const;
  /// Beside the edge, where no node is; null for an edge with no label.
  [[nodiscard]] QRectF labelBox(size_t edge) const;
};

/// Where a node in `box` has its count of copies, and its arrows to the other layers; null if not.
QRectF badgeBox(const graph::Node &node, const QRectF &box);
QRectF pagerBox(const graph::Node &node, const QRectF &box);

inline QRectF rectOf(const graph::Box &box) {
  return {box.corner.x, box.corner.y, box.width, box.height};
}
bool isShown(const graph::Presence &presence, GraphMode mode);
QPainterPath pathOf(const graph::Curve &curve);

struct GraphLook {
  GraphMode mode = GraphMode::Change;
  std::optional<size_t> selectedNode;
  ValueId selectedValue{};
  /// Where the nodes are just now, if they are gliding, and how much of the rest shows meanwhile.
  std::span<const QRectF> places;
  double opacity = 1;
  /// The node that the keys work on, and those that a search found, in order.
  std::optional<size_t> cursor;
  std::span<const size_t> found;
  /// Null, or the part that can be seen.
  QRectF exposed;
};

void paintGraph(QPainter &painter, const Drawing &drawing, const GraphLook &look);

} // namespace irscope::views
