// What the mouse and the keys do in a GraphCanvas.

#include "graph/Dot.h"
#include "views/graphs/GraphCanvas.h"
#include "views/look/Markup.h"

#include <QHelpEvent>
#include <QPainterPath>
#include <QToolTip>

#include <cmath>

namespace irscope::views {
namespace {

using graph::Node;

constexpr double kClickTolerance = 4;
constexpr double kKeyPan = 80;

QString hintFor(const Node &node) {
  if (node.kind == Node::Kind::Repeat)
    return "These layers have the same ops, shapes and wiring. The arrows show the others.";
  const QString copies = node.copies ? "Click the badge to go to the copy.\n" : "";
  return copies + (!node.isCollapsed   ? ""
                   : *node.isCollapsed ? "Double-click to open it."
                                       : "Double-click to close it.");
}

} // namespace

std::optional<size_t> GraphCanvas::nodeAt(QPointF point) const {
  const QPointF at = view().inverted().map(point);
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index) {
    const Node &node = drawing_.graph.nodes[index];
    const QRectF box = rectOf(drawing_.layout.nodes[index]);
    if (isShown(node.presence, mode_) && (box.contains(at) || badgeBox(node, box).contains(at)))
      return index;
  }
  return std::nullopt;
}

Target GraphCanvas::targetAt(QPointF point) const {
  if (const std::optional<size_t> node = nodeAt(point))
    return drawing_.graph.nodes[*node].target;
  QPainterPathStroker stroker;
  stroker.setWidth(2 * kClickTolerance);
  for (size_t index = 0; index < drawing_.graph.edges.size(); ++index)
    if (const graph::Edge &edge = drawing_.graph.edges[index];
        exists(edge.value) && isShown(edge.presence, mode_) &&
        stroker.createStroke(view().map(pathOf(drawing_.layout.edges[index]))).contains(point))
      return edge.value;
  return {};
}

void GraphCanvas::choose(size_t index) {
  const Node &node = drawing_.graph.nodes[index];
  if (node.kind != Node::Kind::Stub && node.kind != Node::Kind::Repeat)
    workspace_.select(node.target);
  setCursorNode(index);
}

void GraphCanvas::activate(size_t index) {
  const Node node = drawing_.graph.nodes[index];
  if (node.kind == Node::Kind::Repeat)
    onPage(node, 1);
  else if (node.kind == Node::Kind::Stub || node.isCollapsed)
    onExpand(node);
}

void GraphCanvas::wheelEvent(QWheelEvent *event) {
  constexpr double kPerDegreeEighth = 1.0015;
  zoomAbout(event->position(), std::pow(kPerDegreeEighth, event->angleDelta().y()));
}

void GraphCanvas::mousePressEvent(QMouseEvent *event) {
  pressed_ = dragged_ = event->position();
  showsCursor_ = endsDoubleClick_ = false;
  dragsMinimap_ = minimap().box().contains(pressed_);
  if (dragsMinimap_)
    mouseMoveEvent(event);
}

void GraphCanvas::mouseMoveEvent(QMouseEvent *event) {
  if (!dragsMinimap_)
    offset_ += event->position() - std::exchange(dragged_, event->position());
  else if (const Minimap map = minimap(); !map.box().isEmpty())
    offset_ = QRectF(rect()).center() - map.pointAt(event->position()) * scale_;
  isUserPlaced_ |=
      dragsMinimap_ || (event->position() - pressed_).manhattanLength() > kClickTolerance;
  update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent *event) {
  if ((event->position() - pressed_).manhattanLength() > kClickTolerance || dragsMinimap_ ||
      std::exchange(endsDoubleClick_, false))
    return;
  if (const std::optional<size_t> index = nodeAt(event->position())) {
    const Node node = drawing_.graph.nodes[*index];
    const QRectF box = rectOf(drawing_.layout.nodes[*index]);
    const QPointF at = view().inverted().map(event->position());
    choose(*index);
    if (node.kind == Node::Kind::Stub)
      return onExpand(node);
    if (badgeBox(node, box).contains(at))
      workspace_.reveal(node.firstCopy);
    else if (const QRectF pager = pagerBox(node, box); pager.contains(at))
      onPage(node, at.x() < pager.center().x() ? -1 : 1);
  } else {
    workspace_.select(targetAt(event->position()));
  }
  if (event->button() == Qt::RightButton)
    emit workspace_.contextMenuRequested(event->globalPosition().toPoint());
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent *event) {
  const std::optional<size_t> index = dragsMinimap_ ? std::nullopt : nodeAt(event->position());
  endsDoubleClick_ = index && drawing_.graph.nodes[*index].isCollapsed &&
                     drawing_.graph.nodes[*index].kind != Node::Kind::Repeat;
  if (endsDoubleClick_) {
    setCursorNode(*index);
    activate(*index);
  }
}

std::vector<size_t> GraphCanvas::readingOrder() const {
  std::vector<size_t> order;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    if (isShown(drawing_.graph.nodes[index].presence, mode_))
      order.push_back(index);
  std::ranges::sort(order, {}, [this](size_t index) {
    const QPointF centre = rectOf(drawing_.layout.nodes[index]).center();
    return std::pair(qRound(centre.y()), centre.x());
  });
  return order;
}

std::vector<size_t> GraphCanvas::neighboursOf(size_t node, Direction direction) const {
  std::vector<size_t> found;
  for (const graph::Edge &edge : drawing_.graph.edges) {
    const auto [own, other] = direction == Direction::Forward ? std::pair(edge.from, edge.to)
                                                              : std::pair(edge.to, edge.from);
    if (own == node && edge.kind != graph::Edge::Kind::Order && !edge.isNote() &&
        isShown(edge.presence, mode_) && isShown(drawing_.graph.nodes[other].presence, mode_) &&
        !std::ranges::count(found, other))
      found.push_back(other);
  }
  return found;
}

void GraphCanvas::moveCursor(Direction direction, bool followsEdge) {
  const std::vector<size_t> order = readingOrder();
  const std::optional<size_t> cursor = cursorNode();
  const auto at = std::ranges::find(order, cursor.value_or(SIZE_MAX));
  if (order.empty())
    return;
  size_t next = at == order.end() ? order.front() : *at;
  if (at != order.end() && followsEdge) {
    if (const std::vector<size_t> near = neighboursOf(*at, direction); !near.empty())
      next = near.front();
  } else if (at != order.end()) {
    next = direction == Direction::Forward ? *std::min(at + 1, order.end() - 1)
                                           : *(at == order.begin() ? at : at - 1);
  }
  choose(next);
  bringIntoView(rectOf(drawing_.layout.nodes[next]));
}

/// The innermost open node around the cursor, or the cursor's own, that is a repeat or is not.
std::optional<size_t> GraphCanvas::headingAroundCursor(bool isRepeat) const {
  const graph::Graph &graph = drawing_.graph;
  const std::optional<size_t> cursor = cursorNode();
  for (int box = cursor ? graph.nodes[*cursor].cluster : -1; box >= 0;
       box = graph.clusters[box].parent)
    for (size_t index = 0; index < graph.nodes.size(); ++index)
      if (const Node &node = graph.nodes[index]; node.cluster == box && node.isCollapsed == false &&
                                                 (node.kind == Node::Kind::Repeat) == isRepeat)
        return index;
  return std::nullopt;
}

std::function<void()> GraphCanvas::actionOf(const QKeyEvent &event) {
  const auto pan = [this](double across, double down) {
    return [this, shift = QPointF(across, down) * kKeyPan] {
      offset_ += shift;
      isUserPlaced_ = true;
    };
  };
  const auto page = [this](int by) {
    return [this, by] {
      if (const std::optional<size_t> heading = headingAroundCursor(true))
        onPage(Node(drawing_.graph.nodes[*heading]), by);
    };
  };
  const Qt::KeyboardModifiers modifiers = event.modifiers() & ~Qt::KeypadModifier;
  const bool hasShift = modifiers.testFlag(Qt::ShiftModifier);
  if (modifiers == (Qt::ControlModifier | Qt::ShiftModifier) && event.key() >= Qt::Key_Left &&
      event.key() <= Qt::Key_Down)
    return pan((event.key() == Qt::Key_Left) - (event.key() == Qt::Key_Right),
               (event.key() == Qt::Key_Up) - (event.key() == Qt::Key_Down));
  if (modifiers & ~Qt::ShiftModifier)
    return nullptr;
  switch (event.key()) {
  case Qt::Key_Up:
    return [this, hasShift] { moveCursor(Direction::Backward, hasShift); };
  case Qt::Key_Down:
    return [this, hasShift] { moveCursor(Direction::Forward, hasShift); };
  case Qt::Key_Return:
  case Qt::Key_Enter:
    return [this, hasShift] {
      const std::optional<size_t> cursor = cursorNode();
      if (cursor && !hasShift)
        activate(*cursor);
      else if (cursor && drawing_.graph.nodes[*cursor].copies)
        workspace_.reveal(drawing_.graph.nodes[*cursor].firstCopy);
    };
  case Qt::Key_Backspace:
    return [this] {
      if (const std::optional<size_t> heading = headingAroundCursor(false)) {
        setCursorNode(*heading);
        activate(*heading);
      }
    };
  case Qt::Key_BracketLeft:
    return page(-1);
  case Qt::Key_BracketRight:
    return page(1);
  case Qt::Key_Slash:
    return onSearch;
  case Qt::Key_Menu:
    return [this] {
      if (const std::optional<size_t> cursor = cursorNode())
        emit workspace_.contextMenuRequested(mapToGlobal(screenBoxOf(*cursor).center().toPoint()));
    };
  // The window's commands for these go to the graph's panel, and this may be another canvas.
  case Qt::Key_Plus:
  case Qt::Key_Equal:
    return [this] { zoomBy(kZoomStep); };
  case Qt::Key_Minus:
    return [this] { zoomBy(1 / kZoomStep); };
  case Qt::Key_0:
    return [this] { fit(); };
  default:
    return nullptr;
  }
}

void GraphCanvas::keyPressEvent(QKeyEvent *event) {
  const std::function<void()> action = actionOf(*event);
  if (!action)
    return QWidget::keyPressEvent(event);
  showsCursor_ = true;
  action();
  update();
}

void GraphCanvas::focusInEvent(QFocusEvent *event) {
  showsCursor_ = event->reason() != Qt::MouseFocusReason;
  update();
}

QString GraphCanvas::tipAt(QPoint point) const {
  const std::optional<size_t> index = nodeAt(point);
  if (!index)
    return workspace_.describe(targetAt(point));
  const Node &node = drawing_.graph.nodes[*index];
  if (node.kind == Node::Kind::Stub)
    return "Click to show these ops";
  QStringList lines{drawing_.graph.isWhole() ? qt(graph::descriptionOf(node)) : "",
                    node.kind == Node::Kind::Group ? "" : workspace_.describe(node.target),
                    hintFor(node).trimmed()};
  lines.removeAll(QString());
  return lines.join('\n');
}

bool GraphCanvas::event(QEvent *event) {
  if (event->type() == QEvent::ShortcutOverride && actionOf(*static_cast<QKeyEvent *>(event))) {
    event->accept();
    return true;
  }
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos())), this);
  return true;
}

} // namespace irscope::views
