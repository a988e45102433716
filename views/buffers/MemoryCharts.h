#pragma once

#include "explain/memory/Memory.h"
#include "views/state/Workspace.h"

#include <QAbstractScrollArea>

namespace irscope::views {

/// One bar for each buffer of a function, from its allocation to its last use.
class LifetimeChart : public QAbstractScrollArea {
public:
  explicit LifetimeChart(Workspace &workspace);

  void setMemory(analysis::FunctionMemory memory);
  void followSelection();

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  bool viewportEvent(QEvent *event) override;

private:
  [[nodiscard]] static int rowHeight();
  [[nodiscard]] const analysis::Lifetime *at(QPoint point) const;
  [[nodiscard]] bool isSelected(const analysis::Lifetime &life) const;
  void updateRange();
  void showSelection();

  Workspace &workspace_;
  analysis::FunctionMemory memory_;
  ValueId selected_{};
};

/// Allocations, copied bytes and peak over the steps. A click goes to that step.
class CostPlot : public QWidget {
public:
  explicit CostPlot(Workspace &workspace);

  void setSamples(std::vector<analysis::CostSample> samples);

protected:
  void paintEvent(QPaintEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;

private:
  [[nodiscard]] QRectF plotArea() const;
  [[nodiscard]] double xOf(StepIndex step) const;

  Workspace &workspace_;
  std::vector<analysis::CostSample> samples_;
};

} // namespace irscope::views
