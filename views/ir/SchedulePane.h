#pragma once

#include "views/state/Project.h"
#include <QWidget>

namespace irscope::views {

class ElidedLabel;
class SourceEditor;

/// A schedule file that the pipeline preloads, to read and to edit. With none, it hides.
class SchedulePane : public QWidget {
public:
  explicit SchedulePane(Project &project);

  /// Shows the file and the line of the workspace's step.
  void follow();
  void restyle();

private:
  Project &project_;
  ElidedLabel *title_;
  SourceEditor *editor_;
  std::string path_;
  QString shown_;
};

} // namespace irscope::views
