#pragma once

#include <QMainWindow>

#include <functional>
#include <optional>

class QStackedWidget;

namespace irscope::views {

class Card;
class ComparePanel;
class GraphPanel;
class IrPanel;
class Notices;
class Panel;
class Project;
class TourBar;

/// Makes the panels, and decides where in the window they are and which can be seen.
class PanelLayout : public QObject {
public:
  PanelLayout(QMainWindow &window, Project &project);

  [[nodiscard]] QMainWindow &window() const { return window_; }
  [[nodiscard]] Notices &notices() const { return *notices_; }
  [[nodiscard]] TourBar &tour() const { return *tour_; }
  [[nodiscard]] IrPanel &ir() const { return *ir_; }
  [[nodiscard]] GraphPanel &graph() const { return *graph_; }
  [[nodiscard]] ComparePanel &compare() const { return *compare_; }
  [[nodiscard]] const auto &panelsWithKeys() const { return panelsWithKeys_; }

  /// Shows this page in place of the panels, or with null the panels again.
  void setStartPage(QWidget *page);
  /// By the name that notes and lessons use.
  void show(const QString &name);
  void hideFocused();
  void reset();
  [[nodiscard]] bool isPresenting() const { return zoomBeforePresenting_.has_value(); }
  void setPresenting(bool presenting);

  [[nodiscard]] QByteArray state() const;
  /// Takes effect when the panels are next shown.
  void setState(const QByteArray &state) { state_ = state; }

private:
  void createDocks(Project &project);
  void createCentre(Project &project, Panel *source);

  QMainWindow &window_;
  QStackedWidget *pages_ = nullptr;
  Notices *notices_ = nullptr;
  TourBar *tour_ = nullptr;
  IrPanel *ir_;
  GraphPanel *graph_;
  ComparePanel *compare_;
  Card *centre_ = nullptr;
  QList<QDockWidget *> docks_;
  std::vector<std::pair<Panel *, const char *>> panelsWithKeys_;
  /// The docks as they were when they were hidden for the start page or a presentation.
  QByteArray state_;
  bool showsPanels_ = false;
  std::optional<double> zoomBeforePresenting_;
};

} // namespace irscope::views
