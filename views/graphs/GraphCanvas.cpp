#include "views/graphs/GraphCanvas.h"

#include "views/look/Markup.h"
#include "views/look/Theme.h"

#include <QHelpEvent>
#include <QPainterPath>
#include <QToolTip>

#include <cmath>

namespace irscope::views {
namespace {

constexpr int kAnimationMilliseconds = 180;
/// Below this, labels are hard to read, so a large graph is cut to what changed instead.
constexpr double kReadableScale = 0.8;
constexpr double kTightScale = 0.65;
/// What the change takes its operands from stands about this far above it.
constexpr double kRankHeight = 48;
constexpr double kSmallestScale = 0.1;
constexpr double kLargestScale = 4;
constexpr double kClickTolerance = 4;
constexpr double kMargin = 8;
constexpr QSizeF kOverview{110, 80};

/// How far a range has to move to lie within another; if it is longer, to start with it.
double shiftInto(double from, double to, double low, double high) {
  return from < low || to - from > high - low ? low - from : std::min(high - to, 0.0);
}

} // namespace

GraphCanvas::GraphCanvas(Workspace &workspace) : workspace_(workspace) {
  setAccessibleName("Op graph");
  setMinimumHeight(60);
  animation_.setStartValue(0.0);
  animation_.setEndValue(1.0);
  animation_.setDuration(kAnimationMilliseconds);
  animation_.setEasingCurve(QEasingCurve::OutCubic);
  connect(&animation_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
}

void GraphCanvas::presentMessage(const QString &message) {
  drawing_ = {};
  message_ = message;
  isUserPlaced_ = false;
  animation_.stop();
  update();
}

void GraphCanvas::present(Drawing drawing) {
  std::map<uint64_t, QRectF> former;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    former[drawing_.graph.nodes[index].key] = screenBoxOf(index);
  drawing_ = std::move(drawing);
  message_.clear();
  const auto isKnown = [&](const graph::Node &node) { return former.contains(node.key); };
  if (std::ranges::count_if(drawing_.graph.nodes, isKnown) * 3 < std::ssize(drawing_.graph.nodes)) {
    if (!isUserPlaced_)
      frame(kReadableScale);
    else
      offset_ = QRectF(rect()).center() - changedArea().center() * scale_;
    former.clear();
  } else {
    keepNodesInPlace(former);
  }

  starts_.clear();
  bool moves = false;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index) {
    const auto known = former.find(drawing_.graph.nodes[index].key);
    starts_.push_back(known == former.end() ? screenBoxOf(index) : known->second);
    moves |= (starts_.back().center() - screenBoxOf(index).center()).manhattanLength() > 1;
  }
  animation_.stop();
  if (moves && isVisible())
    animation_.start();
  update();
}

// Shifts the view by the median movement of the nodes that stay, so that most do not move at all.
void GraphCanvas::keepNodesInPlace(const std::map<uint64_t, QRectF> &former) {
  std::vector<double> across;
  std::vector<double> down;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    if (const auto known = former.find(drawing_.graph.nodes[index].key); known != former.end()) {
      const QPointF shift = known->second.center() - screenBoxOf(index).center();
      across.push_back(shift.x());
      down.push_back(shift.y());
    }
  if (across.empty())
    return;
  std::ranges::sort(across);
  std::ranges::sort(down);
  offset_ += QPointF(across[across.size() / 2], down[down.size() / 2]);
  const QRectF whole = view().mapRect(drawing_.bounds());
  const bool fits = whole.width() <= width() && whole.height() <= height();
  const QRectF change = view().mapRect(changedArea());
  const bool isClipped = change.width() > width() || change.height() > height();
  if (!isUserPlaced_ &&
      (isClipped || (!fits && !qFuzzyCompare(scale_, kReadableScale * theme().zoom))))
    frame(kReadableScale);
  else
    bringIntoView(fits && !isUserPlaced_ ? rectOf(drawing_.layout.bounds) : changedArea());
}

QRectF GraphCanvas::changedArea() const {
  QRectF box;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    if (const graph::Node &node = drawing_.graph.nodes[index];
        node.mark != analysis::Mark::None || node.isMentioned ||
        node.kind == graph::Node::Kind::FormerPlace)
      box |= rectOf(drawing_.layout.nodes[index]);
  return box.isEmpty() ? drawing_.bounds() : box;
}

void GraphCanvas::bringIntoView(const QRectF &box) {
  const QRectF shown = view().mapRect(box);
  const QPointF shift(shown.width() > width()
                          ? width() / 2.0 - shown.center().x()
                          : shiftInto(shown.left(), shown.right(), kMargin, width() - kMargin),
                      shiftInto(shown.top(), shown.bottom(), kMargin, height() - kMargin));
  offset_ += shift;
  // Once the view has to move, it may as well leave no side empty while the other is cut off.
  const QRectF whole = view().mapRect(drawing_.bounds());
  const auto filling = [](double from, double to, double room) {
    return to - from > room ? -shiftInto(0, room, from, to) : shiftInto(from, to, 0, room);
  };
  if (!shift.isNull() && !isUserPlaced_)
    offset_ += QPointF(filling(whole.left(), whole.right(), width()),
                       filling(whole.top(), whole.bottom(), height()));
}

void GraphCanvas::frame(double smallestScale) {
  const QRectF whole = drawing_.bounds();
  const auto fitting = [this](const QRectF &box) {
    return std::min(width() / box.width(), height() / box.height());
  };
  // Rather smaller type than a part of the change out of view.
  const double forChange =
      fitting(changedArea().adjusted(-kMargin, -kMargin, kMargin, kMargin) & whole);
  scale_ = std::clamp(
      fitting(whole),
      std::min(smallestScale * theme().zoom, std::max(forChange, kTightScale * theme().zoom)),
      theme().zoom);
  offset_ = QRectF(rect()).center() - whole.center() * scale_;
  if (!QRectF(rect()).adjusted(-1, -1, 1, 1).contains(view().mapRect(whole))) {
    bringIntoView(changedArea().adjusted(0, -kRankHeight, 0, 0) & whole);
    bringIntoView(changedArea());
  }
}

void GraphCanvas::fit() {
  frame(kSmallestScale);
  isUserPlaced_ = false;
  update();
}

void GraphCanvas::zoomAbout(QPointF point, double factor) {
  const double scale = std::clamp(scale_ * factor, kSmallestScale, kLargestScale);
  offset_ = point - (point - offset_) * (scale / scale_);
  scale_ = scale;
  isUserPlaced_ = true;
  update();
}

void GraphCanvas::zoomBy(double factor) { zoomAbout(QRectF(rect()).center(), factor); }

void GraphCanvas::setMode(GraphMode mode) {
  mode_ = mode;
  update();
}

void GraphCanvas::showSelection() {
  const auto &nodes = drawing_.graph.nodes;
  if (const auto found =
          std::ranges::find(nodes, Target(workspace_.selectedOp()), &graph::Node::target);
      found != nodes.end())
    bringIntoView(rectOf(drawing_.layout.nodes[found - nodes.begin()]));
  update();
}

QRectF GraphCanvas::screenBoxOf(size_t node) const {
  return view().mapRect(rectOf(drawing_.layout.nodes[node]));
}

QRectF GraphCanvas::overviewBox() const {
  if (drawing_.graph.nodes.empty() ||
      QRectF(rect()).contains(view().mapRect(rectOf(drawing_.layout.bounds))))
    return {};
  const QSizeF size = drawing_.bounds().size().scaled(kOverview, Qt::KeepAspectRatio);
  return {QPointF(width() - size.width() - kMargin, height() - size.height() - kMargin), size};
}

void GraphCanvas::paintOverview(QPainter &painter) const {
  const QRectF box = overviewBox();
  if (box.isEmpty())
    return;
  const double scale = box.width() / drawing_.bounds().width();
  const auto mapped = [&](const QRectF &inner) {
    return QRectF(box.topLeft() + (inner.topLeft() - drawing_.bounds().topLeft()) * scale,
                  inner.size() * scale);
  };
  painter.setPen(theme().border);
  painter.setBrush(theme().header);
  painter.drawRect(box);
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    painter.fillRect(mapped(rectOf(drawing_.layout.nodes[index])),
                     theme().foreground(toneOf(drawing_.graph.nodes[index].mark)));
  painter.setPen(theme().accent);
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(mapped(view().inverted().mapRect(QRectF(rect()))) & box);
}

void GraphCanvas::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  if (drawing_.graph.nodes.empty()) {
    painter.setPen(theme().muted);
    painter.drawText(rect().adjusted(10, 8, -10, 0), Qt::TextWordWrap, message_);
    return;
  }
  GraphLook look{mode_, workspace_.selectedOp(), workspace_.selectedValue()};
  std::vector<QRectF> places;
  if (animation_.state() == QAbstractAnimation::Running) {
    look.opacity = animation_.currentValue().toDouble();
    for (size_t index = 0; index < starts_.size(); ++index) {
      const QPointF toGo =
          (starts_[index].center() - screenBoxOf(index).center()) * (1 - look.opacity) / scale_;
      places.push_back(rectOf(drawing_.layout.nodes[index]).translated(toGo));
    }
    look.places = places;
  }
  painter.setTransform(view());
  paintGraph(painter, drawing_, look);
  painter.resetTransform();
  paintOverview(painter);
}

void GraphCanvas::resizeEvent(QResizeEvent * /*event*/) {
  if (!isUserPlaced_ && !drawing_.graph.nodes.empty())
    frame(kReadableScale);
}

const graph::Node *GraphCanvas::nodeAt(QPointF point) const {
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    if (isShown(drawing_.graph.nodes[index].presence, mode_) && screenBoxOf(index).contains(point))
      return &drawing_.graph.nodes[index];
  return nullptr;
}

Target GraphCanvas::targetAt(QPointF point) const {
  if (const graph::Node *node = nodeAt(point))
    return node->target;
  QPainterPathStroker stroker;
  stroker.setWidth(2 * kClickTolerance);
  for (size_t index = 0; index < drawing_.graph.edges.size(); ++index)
    if (const graph::Edge &edge = drawing_.graph.edges[index];
        exists(edge.value) && isShown(edge.presence, mode_) &&
        stroker.createStroke(view().map(pathOf(drawing_.layout.edges[index]))).contains(point))
      return edge.value;
  return {};
}

void GraphCanvas::wheelEvent(QWheelEvent *event) {
  constexpr double kPerDegreeEighth = 1.0015;
  zoomAbout(event->position(), std::pow(kPerDegreeEighth, event->angleDelta().y()));
}

void GraphCanvas::mousePressEvent(QMouseEvent *event) {
  pressed_ = dragged_ = event->position();
  if (overviewBox().contains(pressed_))
    mouseMoveEvent(event);
}

void GraphCanvas::mouseMoveEvent(QMouseEvent *event) {
  if (const QRectF box = overviewBox(); box.contains(pressed_)) {
    const QRectF whole = drawing_.bounds();
    const QPointF centre =
        whole.topLeft() + (event->position() - box.topLeft()) * (whole.width() / box.width());
    offset_ = QRectF(rect()).center() - centre * scale_;
  } else {
    offset_ += event->position() - std::exchange(dragged_, event->position());
  }
  isUserPlaced_ |= (event->position() - pressed_).manhattanLength() > kClickTolerance;
  update();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent *event) {
  if ((event->position() - pressed_).manhattanLength() > kClickTolerance ||
      overviewBox().contains(pressed_))
    return;
  if (const graph::Node *node = nodeAt(event->position());
      node && node->kind == graph::Node::Kind::Stub) {
    onExpand(*node);
    return;
  }
  workspace_.select(targetAt(event->position()));
  if (event->button() == Qt::RightButton)
    emit workspace_.contextMenuRequested(event->globalPosition().toPoint());
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent *event) {
  if (const graph::Node *node = nodeAt(event->position()); node && node->isCollapsed)
    onExpand(*node);
}

bool GraphCanvas::event(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const graph::Node *node = nodeAt(help->pos());
  const QString tip =
      node && node->kind == graph::Node::Kind::Stub
          ? "Click to show these ops"
          : workspace_.describe(targetAt(help->pos())) +
                (node && node->isCollapsed ? "\nDouble-click to open or close its regions" : "");
  QToolTip::showText(help->globalPos(), plainTip(tip), this);
  return true;
}

} // namespace irscope::views
