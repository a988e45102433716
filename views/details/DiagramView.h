#pragma once

#include "explain/stepping/Diagram.h"
#include "views/look/SentenceLayout.h"
#include "views/state/Workspace.h"

#include <QWidget>
#include <deque>

namespace irscope::views {

/// Draws a diagram in columns. Its names can be clicked.
class DiagramView : public QWidget {
public:
  explicit DiagramView(Workspace &workspace) : workspace_(workspace) {}

  void setDiagram(explain::Diagram diagram);
  [[nodiscard]] QSize sizeHint() const override { return {0, height_}; }

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;

private:
  void arrange();

  Workspace &workspace_;
  explain::Diagram diagram_;
  std::deque<SentenceLayout> cells_;
  std::vector<QPoint> corners_; ///< Of each cell.
  std::vector<QRect> rows_;
  int height_ = 0;
};

} // namespace irscope::views
