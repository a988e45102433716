#pragma once

#include "views/graphs/Minimap.h"
#include "views/state/Workspace.h"

#include <QVariantAnimation>
#include <QWidget>

namespace irscope::views {

/// Shows a drawing, with panning, zooming and a minimap. From one drawing to the next it
/// keeps still what it can, and lets the rest move.
class GraphCanvas : public QWidget {
public:
  enum class Motion : uint8_t {
    /// Brings the change into view; in a whole function, the selection if there is one.
    FollowChange,
    /// Keeps the cursor's node where it is, as when that opens.
    HoldCursor,
  };

  explicit GraphCanvas(Workspace &workspace);

  void present(Drawing drawing, Motion motion = Motion::FollowChange);
  /// Shows words in place of a drawing.
  void presentMessage(const QString &message);
  [[nodiscard]] const Drawing &drawing() const { return drawing_; }
  [[nodiscard]] GraphMode mode() const { return mode_; }
  void setMode(GraphMode mode);
  void fit();
  static constexpr double kZoomStep = 1.25;
  void zoomBy(double factor);
  void showSelection();
  /// Where a node will come to rest.
  [[nodiscard]] QRectF screenBoxOf(size_t node) const;
  [[nodiscard]] Minimap minimap() const { return {drawing_, view(), rect()}; }
  /// The node that is the selection, or that has it folded in.
  [[nodiscard]] std::optional<size_t> selectedNode() const;
  /// The node that the keys work on.
  [[nodiscard]] std::optional<size_t> cursorNode() const;
  [[nodiscard]] std::vector<size_t> neighboursOf(size_t node, Direction direction) const;
  /// Marks the nodes that stand for these ops, until the next drawing.
  void setFound(const std::vector<OpId> &ops);
  /// Selects a node, and puts the cursor on it.
  void choose(size_t index);
  /// Opens or closes a node, or turns a repeat to its next layer.
  void activate(size_t index);

  /// A stub was clicked, or a node was asked to open or close.
  std::function<void(const graph::Node &)> onExpand;
  /// A repeat was asked for its next layer, or by -1 for the previous.
  std::function<void(const graph::Node &, int by)> onPage;
  std::function<void()> onSearch;

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void wheelEvent(QWheelEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mouseReleaseEvent(QMouseEvent *event) override;
  void mouseDoubleClickEvent(QMouseEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  void focusInEvent(QFocusEvent *event) override;
  bool event(QEvent *event) override;

private:
  [[nodiscard]] QTransform view() const { return {scale_, 0, 0, scale_, offset_.x(), offset_.y()}; }
  /// The selected or changed nodes; empty if there are none.
  [[nodiscard]] QRectF areaOfInterest() const;
  /// `areaOfInterest`, or else where to start reading.
  [[nodiscard]] QRectF changedArea() const;
  [[nodiscard]] std::optional<size_t> nodeOf(OpId op) const;
  [[nodiscard]] std::optional<size_t> nodeAt(QPointF point) const;
  [[nodiscard]] QString tipAt(QPoint point) const;
  [[nodiscard]] std::vector<size_t> readingOrder() const;
  [[nodiscard]] std::optional<size_t> headingAroundCursor(bool isRepeat) const;
  [[nodiscard]] Target targetAt(QPointF point) const;
  void frame(double smallestScale);
  void zoomAbout(QPointF point, double factor);
  void keepNodesInPlace(const std::map<uint64_t, QRectF> &former, Motion motion);
  void bringIntoView(const QRectF &box);
  void setCursorNode(size_t index);
  void moveCursor(Direction direction, bool followsEdge);
  /// Null for a key that means nothing here.
  std::function<void()> actionOf(const QKeyEvent &event);

  Workspace &workspace_;
  Drawing drawing_;
  QString message_;
  GraphMode mode_ = GraphMode::Change;
  double scale_ = 1;
  QPointF offset_;
  bool isUserPlaced_ = false;
  /// For each node, where on the screen its animation starts.
  std::vector<QRectF> starts_;
  QVariantAnimation animation_{this};
  QPointF pressed_;
  QPointF dragged_;
  bool dragsMinimap_ = false;
  bool endsDoubleClick_ = false;
  std::vector<size_t> found_;
  /// The key of the cursor's node. It holds until something else is selected.
  std::optional<uint64_t> cursor_;
  Target cursorSelection_;
  bool showsCursor_ = false;
};

} // namespace irscope::views
