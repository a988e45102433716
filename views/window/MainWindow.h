#pragma once

#include "views/state/Project.h"

#include <QMainWindow>

class QStackedWidget;

namespace irscope::views {

class Card;
class ComparePanel;
class GraphPanel;
class IrPanel;
class Notices;
class Panel;
class SearchBox;
class TourBar;
struct Replay;

/// The frame around the panels. Its parts are in this folder: Layout.cpp places the panels,
/// the *Menu.cpp files hold the commands, Bars.cpp the tool and status bars, and Offers.cpp what
/// the window says unasked.
class MainWindow : public QMainWindow {
public:
  /// Without `remembers` it neither reads nor writes settings, so that it always looks the same.
  explicit MainWindow(bool remembers);
  ~MainWindow() override;
  MainWindow(const MainWindow &) = delete;
  MainWindow &operator=(const MainWindow &) = delete;

  [[nodiscard]] Project &project() { return project_; }
  /// Asks first, if that would lose something.
  void open(const QString &path);
  /// Runs the event loop until nothing is being recorded, worked out or animated.
  void waitUntilSettled();
  /// The command with this text, or null.
  [[nodiscard]] QAction *command(const QString &text) const;

protected:
  void closeEvent(QCloseEvent *event) override;
  void dragEnterEvent(QDragEnterEvent *event) override;
  void dropEvent(QDropEvent *event) override;

private:
  enum class Needs : uint8_t { Nothing, Source, Steps, Selection };

  // MainWindow.cpp
  QAction *addCommand(QMenu *menu, const QString &text, const QString &keys, Needs needs,
                      const std::function<void()> &run);
  void updateCommands();
  /// Shows a jobs::UserError as a notice.
  bool attempt(const std::function<void()> &work);
  void complain(QString message);
  void whenNothingIsLost(const std::function<void()> &proceed);
  void remember(const QString &path);
  void say(const QString &text);

  // Layout.cpp
  void placePanels();
  void resetLayout();
  void showPage();
  void showPanel(const QString &name);
  void setPresenting(bool presenting);

  void addFileMenu();
  void saveSession(const std::function<void()> &then = {});
  void saveSource(const std::function<void()> &then = {});
  [[nodiscard]] QString suggestedName(const QString &ending) const;
  void addExportMenu(QMenu *menu);
  template <class Work, class Done> void exportInBackground(Work work, Done done);
  void exportText(const QString &title, const QString &ending, std::function<std::string()> make);
  void exportReplay(const QString &path);
  void paintReplay(Replay replay, const QString &path);
  void addStepMenu();
  void addBreakCommands(QMenu *menu);
  void addPlayCommands(QMenu *menu);
  void addSelectionMenu();
  void addViewMenu();
  void addLessonsMenu();
  void addHelpMenu();

  // Bars.cpp
  void addToolBars();
  void fillPipelineMenu(QMenu *menu);
  void addStatusBar();

  // Offers.cpp
  void watchForOffers();
  void offerChoicesOfFile();
  void reportRefusal();
  void reportOutcome();

  Project project_;
  Workspace &workspace_ = project_.workspace;
  bool remembers_;
  QStringList recentFiles_;
  std::vector<std::pair<QAction *, Needs>> commands_;
  QMenu *selectionMenu_ = nullptr;
  QStackedWidget *pages_ = nullptr;
  Notices *notices_ = nullptr;
  TourBar *tour_ = nullptr;
  IrPanel *ir_ = nullptr;
  GraphPanel *graph_ = nullptr;
  ComparePanel *compare_ = nullptr;
  SearchBox *search_ = nullptr;
  Card *centre_ = nullptr;
  QList<QDockWidget *> docks_;
  std::vector<std::pair<Panel *, const char *>> panelKeys_;
  /// The docks as they were when they were hidden for the start page or a presentation.
  QByteArray layout_;
  bool isAtWork_ = false;
  /// The zoom to go back to, while presenting.
  std::optional<double> zoomBefore_;
  bool mayClose_ = false;
};

} // namespace irscope::views
