#pragma once

#include "views/graphs/GraphPainter.h"

namespace irscope::views {

/// All of a drawing in small, in a corner of the canvas, with a frame around what can be seen.
class Minimap {
public:
  /// `view` maps the drawing to the canvas. The map is empty while all of the drawing is in view.
  Minimap(const Drawing &drawing, const QTransform &view, const QRectF &canvas);

  [[nodiscard]] const QRectF &box() const { return box_; }
  /// The point of the drawing that a point of the map stands for.
  [[nodiscard]] QPointF pointAt(QPointF point) const { return toMap_.inverted().map(point); }
  void paint(QPainter &painter, const GraphLook &look) const;

private:
  const Drawing &drawing_;
  QRectF box_;
  QRectF seen_;
  QTransform toMap_;
};

} // namespace irscope::views
