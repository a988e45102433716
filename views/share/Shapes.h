#pragma once

#include <QPainter>
#include <QPainterPath>
#include <vector>

namespace irscope::views {

/// One thing that a widget drew: a path, or else a piece of text.
struct Shape {
  QPainterPath path;
  QPen pen{Qt::NoPen}; ///< Has the colour of a text too.
  QColor fill;         ///< Invalid for none.
  QString text;
  QFont font;
  /// Where the text starts, on its baseline, and how wide it is.
  QPointF start;
  double width = 0;
  /// Null unless a part of it is cut off.
  QRectF clip;

  void paint(QPainter &painter) const;
  /// One element, which the classes of resources/replay/page.html style.
  [[nodiscard]] QString svg() const;
};

/// What the widget and its children draw, in order.
std::vector<Shape> shapesOf(QWidget &widget);

} // namespace irscope::views
