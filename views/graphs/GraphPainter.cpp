#include "views/graphs/GraphPainter.h"

#include "client/Files.h"
#include "graph/Dot.h"
#include "views/look/Theme.h"

#include <QPainterPath>

namespace irscope::views {
namespace {

using graph::Edge;
using graph::Node;

constexpr double kDrawingMargin = 10;
constexpr int kLabelPixels = 11;
constexpr int kNodePixels = 12;
constexpr int kBadgePixels = 10;
constexpr double kTitleHeight = 24;

QPointF pointOf(const graph::Point &point) { return {point.x, point.y}; }

QFont fontOf(int pixels) {
  QFont font = theme().mono;
  font.setPixelSize(pixels);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

double widthOf(const std::string &text, int pixels) {
  return QFontMetricsF(fontOf(pixels)).horizontalAdvance(client::qt(text));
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
  painter.drawText(box, Qt::AlignCenter, client::qt(edge.label));
}

void paintCaption(QPainter &painter, const Node &node, QRectF box, const QColor &colour) {
  constexpr int kFlags = Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine;
  painter.setFont(fontOf(kNodePixels));
  if (const QRectF pager = pagerBox(node, box); !pager.isNull()) {
    painter.setPen(theme().accent);
    painter.drawText(pager, kFlags | Qt::AlignHCenter, client::qt(graph::pagerOf(node)));
    box.setRight(pager.left());
  }
  const std::string caption = graph::captionOf(node);
  const double width =
      widthOf(node.detail.empty() ? caption : caption + ' ' + node.detail, kNodePixels);
  box = {box.center().x() - width / 2, box.top(), width, box.height()};
  painter.setPen(colour);
  painter.drawText(box, kFlags | Qt::AlignLeft, client::qt(caption));
  painter.setPen(theme().muted);
  if (!node.detail.empty())
    painter.drawText(box, kFlags | Qt::AlignRight, client::qt(node.detail));
}

void paintBadge(QPainter &painter, const Node &node, const QRectF &box) {
  painter.setPen(QPen(theme().foreground(Tone::Bad), 0.8));
  painter.setBrush(theme().background(Tone::Bad));
  painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
  painter.setFont(fontOf(kBadgePixels));
  painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, client::qt(graph::badgeOf(node)));
}

void paintRing(QPainter &painter, const QRectF &box, double gap, const QPen &pen) {
  painter.setPen(pen);
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(box.adjusted(-gap, -gap, gap, gap), 4 + gap, 4 + gap);
}

void paintNode(QPainter &painter, const Node &node, const QRectF &box) {
  const bool isFaint = node.kind == Node::Kind::Stub || node.kind == Node::Kind::FormerPlace;
  const bool isMarked = node.mark != analysis::Mark::None;
  const bool isHeading = node.kind != Node::Kind::Op && node.isCollapsed == false;
  painter.setPen(
      QPen(isMarked           ? theme().foreground(toneOf(node.mark))
           : node.isMentioned ? theme().text
                              : theme().muted,
           isMarked || node.isMentioned ? 1.6 : 0.8,
           isFaint || node.mark == analysis::Mark::Erased ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(isMarked       ? theme().background(toneOf(node.mark))
                   : node.buffer  ? theme().bufferFill(node.buffer)
                   : node.isHeavy ? theme().background(Tone::Info)
                                  : theme().card);
  const double radius =
      node.kind == Node::Kind::Stub || node.kind == Node::Kind::Argument ? box.height() / 2 : 5;
  if (!isHeading)
    painter.drawRoundedRect(box, radius, radius);
  paintCaption(painter, node, box,
               isHeading ? theme().accent
               : isFaint ? theme().muted
                         : theme().text);
}

} // namespace

QRectF Drawing::bounds() const {
  QRectF whole = rectOf(layout.bounds);
  for (size_t edge = 0; edge < layout.edges.size(); ++edge)
    whole |= labelBox(edge);
  if (!graph.title.empty())
    whole |= QRectF(whole.topLeft() - QPointF(0, kTitleHeight),
                    QSizeF(widthOf(graph.title, kNodePixels), kTitleHeight));
  return whole.adjusted(-kDrawingMargin, -kDrawingMargin, kDrawingMargin, kDrawingMargin);
}

QRectF badgeBox(const Node &node, const QRectF &box) {
  if (node.copies == 0)
    return {};
  const double width = widthOf(graph::badgeOf(node), kBadgePixels) + 10;
  return {box.right() + 6 - width, box.top() - 8, width, 13};
}

QRectF pagerBox(const Node &node, const QRectF &box) {
  if (node.kind != Node::Kind::Repeat)
    return {};
  return box.adjusted(box.width() - widthOf(graph::pagerOf(node), kNodePixels) - 12, 0, 0, 0);
}

// Room that Graphviz kept for a label would move the nodes at just the steps that have one.
QRectF Drawing::labelBox(size_t edge) const {
  constexpr int kFarthest = 40;
  constexpr double kStride = 4;
  if (graph.edges[edge].label.empty() || layout.edges[edge].points.empty())
    return {};
  const QPainterPath path = pathOf(layout.edges[edge]);
  QRectF box(0, 0, widthOf(graph.edges[edge].label, kLabelPixels) + 4, 13);
  const auto isCovered = [&](const graph::Box &node) { return rectOf(node).intersects(box); };
  const auto losesItsHead = [&](const graph::Curve &curve) {
    return !curve.points.empty() &&
           (box.contains(pointOf(curve.points.back())) || box.contains(pointOf(curve.tip)));
  };
  for (int away = 0; away < kFarthest; ++away)
    for (const double along : {0.5, 0.35, 0.65})
      for (const QPointF side : {QPointF(0, -1), QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1)}) {
        box.moveCenter(path.pointAtPercent(along) +
                       QPointF(side.x() * box.width(), side.y() * box.height()) / 2 +
                       side * (2 + away * kStride));
        if (std::ranges::none_of(layout.nodes, isCovered) &&
            std::ranges::none_of(layout.edges, losesItsHead))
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
  // The window has the title above the canvas, where it cannot scroll away.
  if (!graph.title.empty() && look.exposed.isNull()) {
    painter.setFont(fontOf(kNodePixels));
    painter.setPen(theme().muted);
    painter.drawText(rectOf(drawing.layout.bounds).topLeft() - QPointF(0, kTitleHeight / 2),
                     client::qt(graph.title));
  }
  painter.setOpacity(look.opacity);
  for (size_t index = 0; index < graph.clusters.size(); ++index) {
    const QRectF box = rectOf(drawing.layout.clusters[index]);
    if (!isShown(graph.clusters[index].presence, look.mode) || box.isEmpty())
      continue;
    painter.setPen(graph.clusters[index].isRepeat ? QPen(theme().accent, 1.2, Qt::DashLine)
                                                  : QPen(theme().border));
    painter.setBrush(theme().header);
    painter.drawRoundedRect(box, 6, 6);
    painter.setFont(fontOf(10));
    painter.setPen(theme().muted);
    painter.drawText(box.adjusted(5, 2, 0, 0), Qt::AlignLeft | Qt::AlignTop,
                     client::qt(graph.clusters[index].label));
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
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node &node = graph.nodes[index];
    const QRectF box =
        look.places.empty() ? rectOf(drawing.layout.nodes[index]) : look.places[index];
    if (!isShown(node.presence, look.mode) ||
        (!look.exposed.isNull() &&
         !look.exposed.intersects(
             box.adjusted(-kDrawingMargin, -kDrawingMargin, kDrawingMargin, kDrawingMargin))))
      continue;
    if (std::ranges::binary_search(look.found, index))
      paintRing(painter, box, 2, QPen(theme().foreground(Tone::Warning), 3));
    if (look.selectedNode == index)
      paintRing(painter, box, 3, QPen(theme().accent, 2));
    if (look.cursor == index)
      paintRing(painter, box, 6, QPen(theme().text, 1, Qt::DotLine));
    paintNode(painter, node, box);
    if (node.copies)
      paintBadge(painter, node, badgeBox(node, box));
  }
  painter.restore();
}

} // namespace irscope::views
