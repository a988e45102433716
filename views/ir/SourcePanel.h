#pragma once

#include "views/state/CatalogLoader.h"
#include "views/state/Project.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

class FindBar;
class LocatedSource;
class SchedulePane;
class SourceEditor;

/// The input, to read and to edit.
class SourcePanel : public Panel {
public:
  explicit SourcePanel(Project &project);

  /// Opens the bar to find text, with its row to replace it or without.
  void find(bool replaces);

protected:
  void refresh(int changes) override;

private:
  void load();
  void display(const std::string &text);
  void takeEdit();
  void showMarks();
  [[nodiscard]] OpId currentOp() const;
  [[nodiscard]] int currentLine() const;
  [[nodiscard]] QString describe(int line, const QString &word) const;

  [[nodiscard]] QStringList completionsOf(const QString &start) const;

  Project &project_;
  FindBar *finder_ = nullptr;
  SourceEditor *editor_;
  LocatedSource *located_ = nullptr;
  SchedulePane *schedule_ = nullptr;
  QString shown_;
  /// The step has changed since the selection last did.
  bool followsStep_ = false;
  /// The caret then follows, though the editor has the focus.
  bool movedWhileHidden_ = false;
  bool isStale_ = true;
  bool isNewFile_ = true;
  /// The source is not UTF-8, so each character stands for one byte of it.
  bool isLatin1_ = false;
  bool isLoading_ = false;
  /// Lines mean what they did in the recording only while the text is the one that was run.
  bool isEdited_ = false;
  CatalogLoader catalog_;
  client::Tasks tasks_;
};

} // namespace irscope::views
