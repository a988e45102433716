#pragma once

#include "client/RecordRequest.h"
#include "views/lesson/Progress.h"
#include "views/state/Workspace.h"

#include <QWidget>

class QPushButton;

namespace irscope::views {

class ExerciseEditor;
class LessonView;
class StopCard;

/// A lesson in a layout of its own: the text, the code and the one picture of each stop, and then
/// the exercise. It has its own place in the recording, so the full window keeps the user's.
class LessonPage : public QWidget {
public:
  /// `document` is complete.
  LessonPage(const std::shared_ptr<Document> &document, const client::WorkerOptions &worker,
             ProgressBook &book);
  ~LessonPage() override;
  LessonPage(const LessonPage &) = delete;
  LessonPage &operator=(const LessonPage &) = delete;

  /// Shows the first stop, and runs nothing for it.
  void begin();
  void goTo(int stop);
  /// Going on from a question that waits shows its answer first.
  void advance(int direction);
  [[nodiscard]] int stop() const { return stop_; }
  [[nodiscard]] int stopCount() const;
  /// Whether it was made from this document, with the notes that it has now.
  [[nodiscard]] bool isOf(const Document &document) const;
  [[nodiscard]] const Workspace &workspace() const { return workspace_; }
  /// Null unless the stop is the exercise.
  [[nodiscard]] const ExerciseEditor *desk() const { return note() ? nullptr : exercise_; }

  std::function<void(const Override &)> onOverride;
  std::function<void()> onFullWindow;
  /// Offered at each stop, if it is set.
  std::function<void()> onEdit;
  /// Offered at the last stop, if it is set.
  std::function<void()> onNextLesson;

private:
  /// Null at the exercise.
  [[nodiscard]] const Note *note() const;
  [[nodiscard]] bool isAsking() const;
  void present(bool mayRun);
  void stage(bool mayRun);
  void choose(size_t index);
  void reveal(const QString &lead);
  void updateButtons();
  void addKeys();

  Annotations lesson_;
  ProgressBook &book_;
  QString key_;
  Workspace workspace_;
  int stop_ = 0;
  bool isAnswered_ = false;
  StopCard *card_;
  LessonView *view_;
  ExerciseEditor *exercise_ = nullptr;
  QPushButton *back_;
  QPushButton *next_;
  QPushButton *edit_ = nullptr;
  std::vector<QPushButton *> choices_;
};

} // namespace irscope::views
