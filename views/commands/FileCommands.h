#pragma once

#include "views/commands/Commands.h"
#include "views/state/Project.h"

namespace irscope::views {

class PanelLayout;

/// Opens, saves and closes, and asks before that would lose something.
class FileCommands : public QObject {
public:
  FileCommands(Commands &commands, Project &project, PanelLayout &panels);

  void open(const Path &path);
  /// Calls `proceed` at once if all is saved, and else once the user has saved or discarded it.
  void whenNothingIsLost(const std::function<void()> &proceed);

  /// The latest first.
  std::vector<Path> recentFiles;
  std::function<void()> onRecentFilesChanged;

private:
  void browse();
  /// Saves the source if it was edited, and the session if there is more to keep.
  void save(const std::function<void()> &then);
  void saveAs();
  void saveSession(const Path &path, const std::function<void()> &then);
  void saveSource(const Path &path, const std::function<void()> &then);
  void addRecentFile(const Path &path);

  Project &project_;
  PanelLayout &panels_;
  QWidget &window_;
  Notices &notices_;
};

} // namespace irscope::views
