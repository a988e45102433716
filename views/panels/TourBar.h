#pragma once

#include "views/state/Project.h"
#include "views/widgets/Panel.h"

class QLabel;
class QPushButton;

namespace irscope::views {

/// Leads through the notes of a session, and then to the exercise of a lesson.
class TourBar : public View {
public:
  explicit TourBar(Project &project);

  /// Restores the stop's step, selection and panel.
  void goTo(int stop);
  void advance(int direction);
  void leave();
  [[nodiscard]] int stop() const { return stop_; }
  [[nodiscard]] int stopCount() const;

protected:
  void refresh(int changes) override;

private:
  [[nodiscard]] const lessons::Exercise *exercise() const;
  [[nodiscard]] bool isAtExercise() const { return isAtExercise_ && exercise(); }
  void present();
  void presentNote(const Note &note);
  void presentExercise(const lessons::Exercise &exercise);
  QPushButton *addButton(const QString &label);

  Project &project_;
  int stop_ = -1;
  bool isAtExercise_ = false;
  QLabel *title_;
  QLabel *text_;
  QLabel *verdict_;
  QPushButton *back_;
  QPushButton *next_;
  QWidget *buttons_ = new QWidget;
};

} // namespace irscope::views
