#pragma once

#include "views/state/Project.h"
#include "views/widgets/Panel.h"

class QLabel;
class QPushButton;

namespace irscope::views {

/// Leads through the notes of a session in the full window. A lesson has a page of its own.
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
  void present();

  int stop_ = -1;
  QLabel *title_;
  QLabel *text_;
  QPushButton *back_;
  QPushButton *next_;
};

} // namespace irscope::views
