#pragma once

#include "views/picture/Lanes.h"
#include "views/state/Workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace irscope::views {

class ElidedLabel;
class PictureCanvas;

/// The memory picture with the program's clock. It runs nothing and selects nothing: it shows the
/// playbacks that it is given, which are of the workspace's document, and lets go of them when
/// another one opens.
class PictureView : public QWidget {
  Q_OBJECT

public:
  explicit PictureView(Workspace &workspace);

  /// A moment past the end, such as kNever, is the last.
  void setLanes(Lanes lanes, MomentIndex moment = 0);
  [[nodiscard]] const Lanes &lanes() const { return lanes_; }
  void goTo(MomentIndex moment);
  void stepBy(int ops);
  /// For an export, which has a clock of its own or none.
  void hideClock() { clock_->hide(); }
  [[nodiscard]] MomentIndex moment() const { return moment_; }
  [[nodiscard]] bool isAtEnd() const;
  /// While a question waits, the clock does not go past `last`, and no verdict is shown.
  void setLimit(std::optional<MomentIndex> last);
  [[nodiscard]] PictureCanvas &canvas() const { return *canvas_; }

signals:
  /// The op that was just run in the main lane, or None.
  void ran(irscope::OpId op);

protected:
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  [[nodiscard]] MomentIndex lastMoment() const;
  void showMoment();
  void showCursor();

  Lanes lanes_;
  MomentIndex moment_ = 0;
  std::optional<MomentIndex> limit_;
  QWidget *clock_ = new QWidget;
  PictureCanvas *canvas_;
  QPushButton *back_;
  QPushButton *forward_;
  QSlider *slider_;
  QLabel *position_;
  ElidedLabel *cell_;
};

} // namespace irscope::views
