#pragma once

#include "views/widgets/Panel.h"

class QLabel;
class QPushButton;

namespace irscope::views {

class CostPlot;
class GraphCanvas;
class GroupCard;
class Project;
struct ToldGroup;

/// A whole run at a glance: its totals, findings, suggestions and root causes, and the input's
/// graph. It stands at the input, and a step away from there leaves it.
class OverviewPanel : public Panel {
public:
  explicit OverviewPanel(Project &project);

  [[nodiscard]] GraphCanvas &canvas() const { return *canvas_; }
  /// Whether a file that has just opened is better seen from here than step by step.
  [[nodiscard]] bool suitsFile() const;

  /// Called when it comes to the front of its card, or leaves it.
  std::function<void()> onTurned = [] {};

protected:
  void refresh(int changes) override;
  bool event(QEvent *event) override;

private:
  QWidget *makeCauses();
  void present(std::vector<ToldGroup> groups);
  void showSearch();
  void plot();

  Project &project_;
  QVBoxLayout *column_ = new QVBoxLayout;
  std::vector<GroupCard *> cards_;
  std::vector<QLabel *> headings_;
  GraphCanvas *canvas_ = nullptr;
  ElidedLabel *status_;
  QPushButton *search_;
  QPushButton *undo_;
  /// Each with its heading.
  std::vector<std::pair<Section *, QWidget *>> sections_;
  CostPlot *plot_ = nullptr;
  bool isPlotted_ = false;
  client::Tasks tasks_;
};

} // namespace irscope::views
