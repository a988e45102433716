#pragma once

#include "views/graphs/GraphPainter.h"
#include "views/state/Workspace.h"

#include <QVariantAnimation>
#include <QWidget>

namespace irscope::views {

/// Shows a drawing, with panning, zooming and an overview map. From one drawing to the next it
/// keeps still what it can, and lets the rest move.
class GraphCanvas : public QWidget {
public:
  explicit GraphCanvas(Workspace &workspace);

  void present(Drawing drawing);
  /// Shows words in place of a drawing.
  void presentMessage(const QString &message);
  [[nodiscard]] const Drawing &drawing() const { return drawing_; }
  [[nodiscard]] GraphMode mode() const { return mode_; }
  void setMode(GraphMode mode);
  void fit();
  void zoomBy(double factor);
  void showSelection();
  /// Where a node will come to rest.
  [[nodiscard]] QRectF screenBoxOf(size_t node) const;

  /// A stub was clicked, or an op with regions was asked to open or close.
  std::function<void(const graph::Node &)> onExpand;

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void wheelEvent(QWheelEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mouseReleaseEvent(QMouseEvent *event) override;
  void mouseDoubleClickEvent(QMouseEvent *event) override;
  bool event(QEvent *event) override;

private:
  [[nodiscard]] QTransform view() const { return {scale_, 0, 0, scale_, offset_.x(), offset_.y()}; }
  [[nodiscard]] QRectF changedArea() const;
  [[nodiscard]] QRectF overviewBox() const;
  [[nodiscard]] const graph::Node *nodeAt(QPointF point) const;
  [[nodiscard]] Target targetAt(QPointF point) const;
  void frame(double smallestScale);
  void zoomAbout(QPointF point, double factor);
  void keepNodesInPlace(const std::map<uint64_t, QRectF> &former);
  void bringIntoView(const QRectF &box);
  void paintOverview(QPainter &painter) const;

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
};

} // namespace irscope::views
