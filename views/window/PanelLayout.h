#pragma once

#include <QMainWindow>

#include <functional>
#include <optional>

class QStackedWidget;

namespace irscope::views {

class Card;
class LessonMode;
class ComparePanel;
class DetailsPanel;
class Docks;
class GraphPanel;
class IrPanel;
class Notices;
class OverviewPanel;
class Panel;
class Project;
class SourcePanel;
class TourBar;

/// Makes the panels, and decides where in the window they are and which can be seen.
class PanelLayout : public QObject {
public:
  PanelLayout(QMainWindow &window, Project &project);

  [[nodiscard]] QMainWindow &window() const { return window_; }
  [[nodiscard]] Notices &notices() const { return *notices_; }
  [[nodiscard]] TourBar &tour() const { return *tour_; }
  [[nodiscard]] LessonMode &lessonMode() const { return *lessonMode_; }
  [[nodiscard]] IrPanel &ir() const { return *ir_; }
  [[nodiscard]] GraphPanel &graph() const { return *graph_; }
  [[nodiscard]] ComparePanel &compare() const { return *compare_; }
  [[nodiscard]] SourcePanel &source() const { return *source_; }
  [[nodiscard]] OverviewPanel &overview() const { return *overview_; }
  [[nodiscard]] Docks &docks() const { return *docks_; }
  /// In the order of their keys.
  [[nodiscard]] const QList<Panel *> &panels() const { return panels_; }

  /// Shows this page in place of the panels, or with null the panels again.
  void setStartPage(QWidget *page);
  /// The same for a lesson's page or a stop's editor, which stays its owner's.
  void setLessonPage(QWidget *page);
  /// By the name that notes and lessons use.
  void show(const QString &name);
  [[nodiscard]] bool isPresenting() const { return zoomBeforePresenting_.has_value(); }
  void setPresenting(bool presenting);

  /// The text size of presentations, which is set apart from the usual one; 0 until there was one.
  double presentationZoom = 0;
  int stepsPerSecond = 2;
  bool stopsAtCleanUps = false;
  /// With %f for the file and %l for the line; empty for the desktop's choice.
  QString editorCommand;

private:
  void createDocks(Project &project);
  void createCentre(Project &project);
  void openLargeFilesOnOverview(Project &project);
  /// Shows the bars and the docks that go with the page.
  void frame();

  QMainWindow &window_;
  QStackedWidget *pages_ = nullptr;
  Notices *notices_ = nullptr;
  TourBar *tour_ = nullptr;
  LessonMode *lessonMode_ = nullptr;
  QWidget *lessonPage_ = nullptr;
  IrPanel *ir_;
  SourcePanel *source_;
  GraphPanel *graph_;
  ComparePanel *compare_;
  OverviewPanel *overview_ = nullptr;
  Card *centre_ = nullptr;
  Docks *docks_ = nullptr;
  DetailsPanel *details_ = nullptr;
  QList<Panel *> panels_;
  std::optional<double> zoomBeforePresenting_;
};

} // namespace irscope::views
