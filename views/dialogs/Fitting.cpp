#include "views/dialogs/Fitting.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QScreen>
#include <QScrollArea>

namespace irscope::views {
namespace {

void makeScrollable(QDialog &dialog) {
  QWidget *focused = dialog.focusWidget();
  auto *buttons = dialog.findChild<QDialogButtonBox *>(QString(), Qt::FindDirectChildrenOnly);
  auto *content = new QWidget;
  content->setLayout(dialog.layout());
  content->layout()->setContentsMargins(0, 0, 0, 0);
  auto *scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(content);
  auto *column = new QVBoxLayout(&dialog);
  column->addWidget(scroller);
  scroller->show();
  if (buttons) {
    column->addWidget(buttons);
    buttons->show();
  }
  if (focused)
    focused->setFocus();
}

class DialogFitter : public QObject {
public:
  explicit DialogFitter(QWidget &window) : QObject(&window), window_(window) {}

protected:
  bool eventFilter(QObject *watched, QEvent *event) override {
    constexpr QSize kFrame{8, 32};
    auto *dialog = event->type() == QEvent::Show ? qobject_cast<QDialog *>(watched) : nullptr;
    // A message box sizes itself by the screen.
    if (dialog && !qobject_cast<QMessageBox *>(dialog))
      fitInto(*dialog, (window_.screen()->availableSize() - kFrame).expandedTo(window_.size()));
    return false;
  }

private:
  QWidget &window_;
};

} // namespace

void fitInto(QDialog &dialog, QSize room) {
  const QSize size = dialog.size().boundedTo(room);
  if (size == dialog.size())
    return;
  if (const QSize least = dialog.minimumSizeHint();
      least.isValid() && least.boundedTo(room) != least)
    makeScrollable(dialog);
  dialog.setMinimumSize(dialog.minimumSize().boundedTo(room));
  dialog.resize(size);
  const QRect screen = dialog.screen()->availableGeometry();
  dialog.move(screen.topLeft() + QPoint(std::max(screen.width() - size.width(), 0) / 2, 0));
}

void keepDialogsOnScreenOf(QWidget &window) {
  QApplication::instance()->installEventFilter(new DialogFitter(window));
}

} // namespace irscope::views
