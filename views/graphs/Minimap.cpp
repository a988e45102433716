#include "views/graphs/Minimap.h"

#include "views/look/Theme.h"

namespace irscope::views {
namespace {

constexpr double kMapMargin = 8;
constexpr QSizeF kSmall{110, 80};
constexpr double kTallest = 420;
/// A model is many times as long as it is wide, and would be a line.
constexpr double kThinnest = 40;

} // namespace

Minimap::Minimap(const Drawing &drawing, const QTransform &view, const QRectF &canvas)
    : drawing_(drawing), seen_(view.inverted().mapRect(canvas)) {
  if (drawing.graph.nodes.empty() || seen_.contains(rectOf(drawing.layout.bounds)))
    return;
  const QRectF whole = drawing.bounds();
  QSizeF room = kSmall * theme().zoom;
  if (drawing.graph.isWhole())
    room.setHeight(
        std::clamp(canvas.height() - 2 * kMapMargin, kThinnest, kTallest * theme().zoom));
  const QSizeF size =
      whole.size().scaled(room, Qt::KeepAspectRatio).expandedTo({kThinnest, kThinnest / 2});
  box_ = {canvas.bottomRight() - QPointF(size.width() + kMapMargin, size.height() + kMapMargin),
          size};
  toMap_.translate(box_.left(), box_.top());
  toMap_.scale(size.width() / whole.width(), size.height() / whole.height());
  toMap_.translate(-whole.left(), -whole.top());
}

void Minimap::paint(QPainter &painter, const GraphLook &look) const {
  if (box_.isEmpty())
    return;
  const graph::Graph &graph = drawing_.graph;
  painter.setPen(theme().border);
  painter.setBrush(theme().header);
  painter.drawRect(box_);
  for (size_t index = 0; index < graph.clusters.size(); ++index)
    if (graph.clusters[index].isRepeat)
      painter.fillRect(toMap_.mapRect(rectOf(drawing_.layout.clusters[index])), theme().selection);
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const graph::Node &node = graph.nodes[index];
    const Tone tone = std::ranges::binary_search(look.found, index) ? Tone::Warning
                      : look.selectedNode == index                  ? Tone::Info
                      : node.copies                                 ? Tone::Bad
                                                                    : toneOf(node.mark);
    QRectF box = toMap_.mapRect(rectOf(drawing_.layout.nodes[index]));
    box.setSize(box.size().expandedTo(tone == Tone::Neutral ? QSizeF(1, 1) : QSizeF(2, 2)));
    painter.fillRect(box, theme().foreground(tone));
  }
  painter.setPen(theme().accent);
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(toMap_.mapRect(seen_) & box_);
}

} // namespace irscope::views
