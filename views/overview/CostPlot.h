#pragma once

#include "explain/memory/Memory.h"
#include "views/state/Workspace.h"

#include <QWidget>

namespace irscope::views {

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
