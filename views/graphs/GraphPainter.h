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

inline QRectF rectOf(const graph::Box &box) {
  return {box.corner.x, box.corner.y, box.width, box.height};
}
bool isShown(const graph::Presence &presence, GraphMode mode);
QPainterPath pathOf(const graph::Curve &curve);

struct GraphLook {
  GraphMode mode = GraphMode::Change;
  OpId selectedOp{};
  ValueId selectedValue{};
  /// Where the nodes are just now, if they are gliding, and how much of the rest shows meanwhile.
  std::span<const QRectF> places;
  double opacity = 1;
};

void paintGraph(QPainter &painter, const Drawing &drawing, const GraphLook &look);

} // namespace irscope::views
