#pragma once

#include "jobs/Grading.h"
#include "views/lesson/Progress.h"
#include "views/state/Workspace.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace irscope::views {

class Pane;
class SourceEditor;
class Stage;
class StopCard;

/// Where a student edits the exercise's program, and sees what came of it.
class ExerciseDesk : public QWidget {
public:
  /// It speaks through `card`, and keeps the answer in `book` under `key`.
  ExerciseDesk(Exercise exercise, const Workspace &lesson, const jobs::Request &own, StopCard &card,
               ProgressBook &book, QString key);
  ~ExerciseDesk() override;
  ExerciseDesk(const ExerciseDesk &) = delete;
  ExerciseDesk &operator=(const ExerciseDesk &) = delete;

  /// Puts its text and its buttons on the card.
  void present(const QString &place);
  void check();
  /// Drops a check that is under way, since the card is needed for something else.
  void leave();
  [[nodiscard]] std::string answer() const;
  [[nodiscard]] std::string pipeline() const;

private:
  void showGrade(const jobs::Grade &grade);
  void showHint();
  void showSolution();
  /// It can be undone.
  void replaceAnswer(const std::string &text, const std::string &pipeline);
  void remember();

  Exercise exercise_;
  const jobs::Request &own_;
  StopCard &card_;
  ProgressBook &book_;
  QString key_;
  Workspace result_;
  SourceEditor *editor_;
  QLineEdit *pipeline_;
  Stage *stage_;
  Pane *solutionPane_ = nullptr;
  size_t nextHint_ = 0;
  jobs::Tasks tasks_;
};

} // namespace irscope::views
