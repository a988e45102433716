#include "views/graphs/GraphPainter.h"

#include "graph/Dot.h"
#include "jobs/Files.h"
#include "views/look/Theme.h"

#include <QPainterPath>

namespace irscope::views {
namespace {

using graph::Edge;
using graph::Node;

constexpr double kMargin = 10;
constexpr int kLabelPixels = 11;

QPointF pointOf(const graph::Point &point) { return {point.x, point.y}; }

QFont fontOf(int pixels) {
  QFont font = theme().mono;
  font.setPixelSize(pixels);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

QPen penOf(const Edge &edge, const GraphLook &look) {
  const bool isSelected = exists(edge.value) && edge.value == look.selectedValue;
  switch (edge.kind) {
  case Edge::Kind::Conflict:
    return {theme().foreground(Tone::Bad), 1.4, Qt::DashLine};
  case Edge::Kind::Hoist:
    return {theme().foreground(Tone::Good), 2, Qt::DashDotLine};
  case Edge::Kind::Control:
    return {theme().text, 2.2};
  case Edge::Kind::Stub:
    return {theme().muted, 1, Qt::DotLine};
  case Edge::Kind::Value:
  case Edge::Kind::Order:
    break;
  }
  const bool isGone = look.mode == GraphMode::Change && !edge.presence.after;
  return {theme().buffer(edge.buffer),
          isSelected    ? 3.2
          : edge.buffer ? 1.6
                        : 1,
          isGone ? Qt::DotLine : Qt::SolidLine};
}

void paintEdge(QPainter &painter, const Edge &edge, const graph::Curve &curve,
               const GraphLook &look) {
  if (curve.points.empty())
    return;
  const QPen pen = penOf(edge, look);
  painter.strokePath(pathOf(curve), pen);
  QLineF shaft(pointOf(curve.tip), pointOf(curve.points.back()));
  if (shaft.length() > 0) {
    const QPointF across = QPointF(-shaft.dy(), shaft.dx()) * 0.45;
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({shaft.p1(), shaft.p2() + across, shaft.p2() - across}));
  }
}

void paintEdgeLabel(QPainter &painter, const Edge &edge, const QRectF &box, const GraphLook &look) {
  painter.setFont(fontOf(kLabelPixels));
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().card);
  painter.drawRoundedRect(box, 3, 3);
  painter.setPen(penOf(edge, look).color());
  painter.drawText(box, Qt::AlignCenter, jobs::qt(edge.label));
}

void paintNode(QPainter &painter, const Node &node, const QRectF &box, const GraphLook &look) {
  const bool isFaint = node.kind == Node::Kind::Stub || node.kind == Node::Kind::FormerPlace;
  const bool isMarked = node.mark != analysis::Mark::None;
  const bool isSelected = !isFaint && (node.target == explain::Target(look.selectedOp) ||
                                       node.target == explain::Target(look.selectedValue));
  if (isSelected) {
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 7, 7);
  }
  painter.setPen(
      QPen(isMarked           ? theme().foreground(toneOf(node.mark))
           : node.isMentioned ? theme().text
                              : theme().muted,
           isMarked || node.isMentioned ? 1.6 : 0.8,
           isFaint || node.mark == analysis::Mark::Erased ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(isMarked      ? theme().background(toneOf(node.mark))
                   : node.buffer ? theme().bufferFill(node.buffer)
                                 : theme().card);
  const double radius =
      node.kind == Node::Kind::Stub || node.kind == Node::Kind::Argument ? box.height() / 2 : 5;
  painter.drawRoundedRect(box, radius, radius);
  painter.setFont(fontOf(12));
  painter.setPen(isFaint ? theme().muted : theme().text);
  painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip | Qt::TextSingleLine,
                   jobs::qt(graph::captionOf(node)));
}

} // namespace

QRectF Drawing::bounds() const {
  QRectF whole = rectOf(layout.bounds);
  for (size_t edge = 0; edge < layout.edges.size(); ++edge)
    whole |= labelBox(edge);
  return whole.adjusted(-kMargin, -kMargin, kMargin, kMargin);
}

// Room that Graphviz kept for a label would move the nodes at just the steps that have one.
QRectF Drawing::labelBox(size_t edge) const {
  constexpr int kFarthest = 40;
  constexpr double kStride = 4;
  if (graph.edges[edge].label.empty() || layout.edges[edge].points.empty())
    return {};
  const QPainterPath path = pathOf(layout.edges[edge]);
  QRectF box(
      0, 0,
      QFontMetricsF(fontOf(kLabelPixels)).horizontalAdvance(jobs::qt(graph.edges[edge].label)) + 4,
      13);
  const auto isCovered = [&](const graph::Box &node) { return rectOf(node).intersects(box); };
  for (int away = 0; away < kFarthest; ++away)
    for (const double along : {0.5, 0.35, 0.65})
      for (const QPointF side : {QPointF(0, -1), QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1)}) {
        box.moveCenter(path.pointAtPercent(along) +
                       QPointF(side.x() * box.width(), side.y() * box.height()) / 2 +
                       side * (2 + away * kStride));
        if (std::ranges::none_of(layout.nodes, isCovered))
          return box;
      }
  return box;
}

bool isShown(const graph::Presence &presence, GraphMode mode) {
  return mode == GraphMode::Change ||
         (mode == GraphMode::Before ? presence.before : presence.after);
}

QPainterPath pathOf(const graph::Curve &curve) {
  QPainterPath path;
  if (!curve.points.empty())
    path.moveTo(pointOf(curve.points.front()));
  for (size_t index = 1; index + 2 < curve.points.size(); index += 3)
    path.cubicTo(pointOf(curve.points[index]), pointOf(curve.points[index + 1]),
                 pointOf(curve.points[index + 2]));
  return path;
}

void paintGraph(QPainter &painter, const Drawing &drawing, const GraphLook &look) {
  const graph::Graph &graph = drawing.graph;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setOpacity(look.opacity);
  for (size_t index = 0; index < graph.clusters.size(); ++index) {
    const QRectF box = rectOf(drawing.layout.clusters[index]);
    if (!isShown(graph.clusters[index].presence, look.mode) || box.isEmpty())
      continue;
    painter.setPen(theme().border);
    painter.setBrush(theme().header);
    painter.drawRoundedRect(box, 6, 6);
    painter.setFont(fontOf(10));
    painter.setPen(theme().muted);
    painter.drawText(box.adjusted(5, 2, 0, 0), Qt::AlignLeft | Qt::AlignTop,
                     jobs::qt(graph.clusters[index].label));
  }
  const auto forEachEdge = [&](auto paint) {
    for (size_t index = 0; index < graph.edges.size(); ++index)
      if (const Edge &edge = graph.edges[index];
          edge.kind != Edge::Kind::Order && isShown(edge.presence, look.mode) &&
          isShown(graph.nodes[edge.from].presence, look.mode) &&
          isShown(graph.nodes[edge.to].presence, look.mode))
        paint(edge, index);
  };
  forEachEdge([&](const Edge &edge, size_t index) {
    paintEdge(painter, edge, drawing.layout.edges[index], look);
  });
  forEachEdge([&](const Edge &edge, size_t index) {
    if (!edge.label.empty())
      paintEdgeLabel(painter, edge, drawing.labelBox(index), look);
  });
  painter.setOpacity(1);
  for (size_t index = 0; index < graph.nodes.size(); ++index)
    if (isShown(graph.nodes[index].presence, look.mode))
      paintNode(painter, graph.nodes[index],
                look.places.empty() ? rectOf(drawing.layout.nodes[index]) : look.places[index],
                look);
  painter.restore();
}

} // namespace irscope::views
