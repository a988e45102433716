#include "views/graphs/GraphCanvas.h"

#include "views/graphs/AccessibleGraph.h"
#include "views/look/Theme.h"

#include <set>

namespace irscope::views {
namespace {

constexpr int kAnimationMilliseconds = 180;
/// Below this, labels are hard to read, so a large graph is cut to what changed instead.
constexpr double kReadableScale = 0.8;
constexpr double kTightScale = 0.65;
/// What the change takes its operands from stands about this far above it.
constexpr double kRankHeight = 48;
constexpr double kSmallestScale = 0.05;
constexpr double kLargestScale = 4;
constexpr double kMargin = 8;

/// How far a range has to move to lie within another; if it is longer, to start with it.
double shiftInto(double from, double to, double low, double high) {
  return from < low || to - from > high - low ? low - from : std::min(high - to, 0.0);
}

} // namespace

GraphCanvas::GraphCanvas(Workspace &workspace) : workspace_(workspace) {
  makeGraphsAccessible();
  setAccessibleName("Op graph");
  setFocusPolicy(Qt::StrongFocus);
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
  found_.clear();
  cursor_.reset();
  setAccessibleDescription(message);
  announceDrawing(*this);
  isUserPlaced_ = false;
  animation_.stop();
  update();
}

void GraphCanvas::present(Drawing drawing, Motion motion) {
  std::map<uint64_t, QRectF> former;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    former[drawing_.graph.nodes[index].key] = screenBoxOf(index);
  drawing_ = std::move(drawing);
  message_.clear();
  found_.clear();
  setAccessibleDescription(qt(drawing_.graph.title));
  const auto isKnown = [&](const graph::Node &node) { return former.contains(node.key); };
  const std::optional<size_t> cursor = motion == Motion::HoldCursor ? cursorNode() : std::nullopt;
  if (cursor && isKnown(drawing_.graph.nodes[*cursor])) {
    offset_ += former[drawing_.graph.nodes[*cursor].key].center() - screenBoxOf(*cursor).center();
  } else if (std::ranges::count_if(drawing_.graph.nodes, isKnown) * 3 <
             std::ssize(drawing_.graph.nodes)) {
    if (!isUserPlaced_)
      frame(kReadableScale);
    else
      offset_ = QRectF(rect()).center() - changedArea().center() * scale_;
    former.clear();
  } else {
    keepNodesInPlace(former, motion);
    // If the whole graph fits at a readable size, show all of it.
    if (const QRectF whole = drawing_.bounds();
        !isUserPlaced_ && !QRectF(rect()).contains(view().mapRect(whole)) &&
        whole.width() * kTightScale <= width() && whole.height() * kTightScale <= height())
      frame(kTightScale);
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
  announceDrawing(*this);
  update();
}

// Shifts the view by the median movement of the nodes that stay, so that most do not move at all.
void GraphCanvas::keepNodesInPlace(const std::map<uint64_t, QRectF> &former, Motion motion) {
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
  if (motion == Motion::HoldCursor)
    return;
  const QRectF whole = view().mapRect(drawing_.bounds());
  const bool fits = whole.width() <= width() && whole.height() <= height();
  const QRectF change = view().mapRect(changedArea());
  const bool isClipped = change.width() > width() || change.height() > height();
  if (!isUserPlaced_ && !drawing_.graph.isWhole() &&
      (isClipped || (!fits && !qFuzzyCompare(scale_, kReadableScale * theme().zoom))))
    frame(kReadableScale);
  else if (fits && !isUserPlaced_)
    bringIntoView(rectOf(drawing_.layout.bounds));
  else if (!drawing_.graph.isWhole() || !areaOfInterest().isEmpty())
    bringIntoView(changedArea());
}

QRectF GraphCanvas::areaOfInterest() const {
  if (const std::optional<size_t> node = drawing_.graph.isWhole() ? selectedNode() : std::nullopt)
    return rectOf(drawing_.layout.nodes[*node]);
  QRectF box;
  for (size_t index = 0; index < drawing_.graph.nodes.size(); ++index)
    if (const graph::Node &node = drawing_.graph.nodes[index];
        node.mark != analysis::Mark::None || node.isMentioned ||
        node.kind == graph::Node::Kind::FormerPlace)
      box |= rectOf(drawing_.layout.nodes[index]);
  return box;
}

QRectF GraphCanvas::changedArea() const {
  const QRectF box = areaOfInterest();
  if (!box.isEmpty() || !drawing_.graph.isWhole())
    return box.isEmpty() ? drawing_.bounds() : box;
  // A whole function is read from its top.
  QRectF top = drawing_.bounds();
  top.setHeight(kRankHeight);
  return top;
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
  if (fitting(whole) >= kTightScale * theme().zoom)
    smallestScale = std::min(smallestScale, kTightScale);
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
  if (const std::optional<size_t> node =
          exists(workspace_.selectedOp()) ? cursorNode() : std::nullopt)
    bringIntoView(rectOf(drawing_.layout.nodes[*node]));
  update();
}

QRectF GraphCanvas::screenBoxOf(size_t node) const {
  return view().mapRect(rectOf(drawing_.layout.nodes[node]));
}

std::optional<size_t> GraphCanvas::nodeOf(OpId op) const {
  const auto &nodes = drawing_.graph.nodes;
  std::vector<OpId> outwards{op};
  if (drawing_.graph.isWhole())
    std::ranges::copy(workspace_.ir().ancestors(op), std::back_inserter(outwards));
  for (const OpId each : outwards)
    for (size_t index = 0; index < nodes.size(); ++index)
      if ((nodes[index].kind == graph::Node::Kind::Op && nodes[index].target == Target(each)) ||
          std::ranges::binary_search(nodes[index].ops, each))
        return index;
  return std::nullopt;
}

std::optional<size_t> GraphCanvas::selectedNode() const {
  const auto &nodes = drawing_.graph.nodes;
  const auto argument =
      std::ranges::find(nodes, Target(workspace_.selectedValue()), &graph::Node::target);
  return argument != nodes.end() ? argument - nodes.begin() : nodeOf(workspace_.selectedOp());
}

std::optional<size_t> GraphCanvas::cursorNode() const {
  const auto &nodes = drawing_.graph.nodes;
  const auto found = cursor_ && cursorSelection_ == workspace_.selection()
                         ? std::ranges::find(nodes, *cursor_, &graph::Node::key)
                         : nodes.end();
  return found != nodes.end() ? found - nodes.begin() : selectedNode();
}

void GraphCanvas::setCursorNode(size_t index) {
  cursor_ = drawing_.graph.nodes[index].key;
  cursorSelection_ = workspace_.selection();
  announceCursor(*this);
  update();
}

void GraphCanvas::setFound(const std::vector<OpId> &ops) {
  std::set<size_t> nodes;
  for (const OpId op : ops)
    if (const std::optional<size_t> node = nodeOf(op))
      nodes.insert(*node);
  found_.assign(nodes.begin(), nodes.end());
  update();
}

void GraphCanvas::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  if (drawing_.graph.nodes.empty()) {
    painter.setPen(theme().muted);
    painter.drawText(rect().adjusted(10, 8, -10, 0), Qt::TextWordWrap, message_);
    return;
  }
  GraphLook look{mode_, selectedNode(), workspace_.selectedValue()};
  look.cursor = hasFocus() && showsCursor_ ? cursorNode() : std::nullopt;
  look.found = found_;
  look.exposed = view().inverted().mapRect(QRectF(rect()));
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
  minimap().paint(painter, look);
  if (hasFocus() && showsCursor_ && !look.cursor) {
    painter.setPen(QPen(theme().accent, 1, Qt::DotLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect().adjusted(1, 1, -2, -2));
  }
}

void GraphCanvas::resizeEvent(QResizeEvent * /*event*/) {
  if (!isUserPlaced_ && !drawing_.graph.nodes.empty())
    frame(kReadableScale);
}

} // namespace irscope::views
