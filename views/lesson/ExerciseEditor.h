#pragma once

#include "lessons/Grading.h"
#include "views/lesson/Progress.h"
#include "views/state/Workspace.h"

#include <QWidget>

class QLineEdit;

namespace irscope::views {

class Pane;
class SourceEditor;
class LessonView;
class StopCard;

/// Where a student edits the exercise's program, and sees what came of it.
class ExerciseEditor : public QWidget {
public:
  /// It speaks through `card`, and keeps the answer in `book` under `key`.
  ExerciseEditor(Exercise exercise, const Workspace &lesson, StopCard &card, ProgressBook &book,
                 QString key);
  ~ExerciseEditor() override;
  ExerciseEditor(const ExerciseEditor &) = delete;
  ExerciseEditor &operator=(const ExerciseEditor &) = delete;

  /// Puts its text and its buttons on the card.
  void present(const QString &place);
  void check();
  /// Drops a check that is under way, since the card is needed for something else.
  void leave();
  [[nodiscard]] std::string answer() const;
  [[nodiscard]] std::string pipeline() const;

private:
  void showGrade(const lessons::Grade &grade);
  void showHint();
  void showSolution();
  /// As an edit, which the student can undo.
  void replaceAnswer(const std::string &text, const std::string &pipeline);
  void remember();

  Exercise exercise_;

  StopCard &card_;
  ProgressBook &book_;
  QString key_;
  Workspace result_;
  SourceEditor *editor_;
  QLineEdit *pipeline_;
  LessonView *view_;
  Pane *solutionPane_ = nullptr;
  size_t nextHint_ = 0;
  client::Tasks tasks_;
};

} // namespace irscope::views
