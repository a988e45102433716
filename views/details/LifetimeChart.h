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
  [[nodiscard]] QSize sizeHint() const override {
    return {0, rowHeight() * std::clamp(static_cast<int>(memory_.lifetimes.size()), 2, 100) + 4};
  }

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

} // namespace irscope::views
