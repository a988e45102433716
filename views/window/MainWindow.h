#pragma once

#include "views/commands/FileCommands.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {

/// Puts together a project, its panels, the commands and the bars.
class MainWindow : public QMainWindow {
public:
  /// Without `usesSettings` it neither reads nor writes them, so that it always looks the same.
  explicit MainWindow(bool usesSettings);
  ~MainWindow() override;
  MainWindow(const MainWindow &) = delete;
  MainWindow &operator=(const MainWindow &) = delete;

  [[nodiscard]] Project &project() { return project_; }
  [[nodiscard]] Commands &commands() { return commands_; }
  /// Asks first, if that would lose something.
  void open(const Path &path) { files_.open(path); }
  /// Runs the event loop until nothing is being recorded, worked out or animated.
  void waitUntilSettled();

protected:
  void closeEvent(QCloseEvent *event) override;
  void dragEnterEvent(QDragEnterEvent *event) override;
  void dropEvent(QDropEvent *event) override;

private:
  void updatePage();
  void updateTitle();

  Project project_;
  PanelLayout panels_{*this, project_};
  Commands commands_{*this, project_, panels_.notices()};
  FileCommands files_{commands_, project_, panels_};
  bool usesSettings_;
  bool mayClose_ = false;
};

} // namespace irscope::views
