#pragma once

#include "views/lesson/Progress.h"

#include <QObject>

#include <filesystem>

namespace irscope::views {

class LessonPage;
class PanelLayout;
class Project;
class StopEditor;

/// Goes back and forth between the layout of a lesson and the full window.
class LessonMode : public QObject {
public:
  LessonMode(Project &project, PanelLayout &panels);

  /// Whether the open run's notes are a lesson.
  [[nodiscard]] bool hasLesson() const;
  [[nodiscard]] bool isShown() const { return isShown_; }
  /// Shows the open run's notes as a lesson, where it was left or else at its start.
  void enter();
  /// To the full window, at the stop's step or with the student's program.
  void leave();
  /// Shows the editor for the note at `index`, or for a new one, in place of the page.
  void edit(std::optional<size_t> index);
  [[nodiscard]] bool isEditing() const { return editor_ != nullptr; }
  /// Closes the editor, and keeps what was written in it.
  void finishEditing();
  /// Null until a lesson was shown.
  [[nodiscard]] LessonPage *page() const { return page_; }

  ProgressBook progress;
  std::function<void()> onShownChanged;
  std::function<void(const std::filesystem::path &)> openLesson;

private:
  void makePage();
  void setShown(bool isShown);
  void offerReturn();

  Project &project_;
  PanelLayout &panels_;
  LessonPage *page_ = nullptr;
  StopEditor *editor_ = nullptr;
  bool isShown_ = false;
};

} // namespace irscope::views
