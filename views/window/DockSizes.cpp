#include "views/window/DockSizes.h"

#include <QGuiApplication>
#include <QLayout>
#include <QMouseEvent>
#include <QTimer>

namespace irscope::views {
namespace {

double lengthOf(QSizeF size, Qt::Orientation direction) {
  return direction == Qt::Horizontal ? size.width() : size.height();
}

} // namespace

DockSizes::DockSizes(QMainWindow &window) : window_(window) { window.installEventFilter(this); }

void DockSizes::setShare(QDockWidget *dock, QSizeF share) {
  if (!shares_.contains(dock))
    connect(dock, &QDockWidget::topLevelChanged, this, [this](bool isFloating) {
      // The user has dropped it somewhere.
      if (!isFloating && QGuiApplication::mouseButtons() == Qt::NoButton)
        QMetaObject::invokeMethod(this, &DockSizes::apply, Qt::QueuedConnection);
    });
  shares_[dock] = share;
}

bool DockSizes::isPlaced(const QDockWidget *dock) const {
  // A dock behind another's tab lies outside the window. A maximized one has no share.
  return !dock->isHidden() && !dock->isFloating() && dock->geometry().right() > 0 &&
         !window_.centralWidget()->isHidden();
}

bool DockSizes::isStacked(QDockWidget *dock, Qt::Orientation direction) const {
  const bool isAtSide =
      window_.dockWidgetArea(dock) & (Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
  return isAtSide == (direction == Qt::Vertical);
}

QList<QDockWidget *> DockSizes::lineOf(QDockWidget *dock, Qt::Orientation direction) const {
  QList<QDockWidget *> line;
  for (QDockWidget *other : shares_.keys())
    if (isPlaced(other) && window_.dockWidgetArea(other) == window_.dockWidgetArea(dock) &&
        (direction == Qt::Vertical ? other->x() == dock->x() : other->y() == dock->y()))
      line << other;
  return line;
}

void DockSizes::apply() {
  window_.layout()->activate();
  for (const Qt::Orientation direction : {Qt::Horizontal, Qt::Vertical}) {
    QList<QDockWidget *> docks = shares_.keys();
    docks.removeIf([this](const QDockWidget *dock) { return !isPlaced(dock); });
    QList<int> lengths;
    for (QDockWidget *dock : docks) {
      double room = lengthOf(window_.size(), direction);
      double shares = 1;
      if (isStacked(dock, direction)) {
        room = shares = 0;
        for (QDockWidget *each : lineOf(dock, direction)) {
          room += lengthOf(each->size(), direction);
          shares += lengthOf(shares_[each], direction);
        }
      }
      lengths << std::max(qRound(room * lengthOf(shares_[dock], direction) / shares), 1);
    }
    window_.resizeDocks(docks, lengths, direction);
    window_.layout()->activate();
  }
}

void DockSizes::remember() {
  QMap<QDockWidget *, QSizeF> now = shares_;
  for (QDockWidget *dock : shares_.keys()) {
    if (!isPlaced(dock))
      continue;
    for (const Qt::Orientation direction : {Qt::Horizontal, Qt::Vertical}) {
      const auto set = [&](QDockWidget *each, double share) {
        (direction == Qt::Horizontal ? now[each].rwidth() : now[each].rheight()) = share;
      };
      const double length = lengthOf(dock->size(), direction);
      if (isStacked(dock, direction)) {
        double room = 0;
        double shares = 0;
        for (QDockWidget *each : lineOf(dock, direction)) {
          room += lengthOf(each->size(), direction);
          shares += lengthOf(shares_[each], direction);
        }
        set(dock, shares * length / room);
        continue;
      }
      // Hidden docks of the same area must not bring the old width back.
      for (QDockWidget *each : shares_.keys())
        if (each == dock ||
            (!isPlaced(each) && window_.dockWidgetArea(each) == window_.dockWidgetArea(dock)))
          set(each, length / lengthOf(window_.size(), direction));
    }
  }
  shares_ = now;
}

bool DockSizes::eventFilter(QObject * /*watched*/, QEvent *event) {
  // Qt widens a thin line between two docks with a widget of its own.
  if (event->type() == QEvent::MouseButtonPress) {
    const QWidget *under = window_.childAt(static_cast<QMouseEvent *>(event)->pos());
    isDragging_ = !under || under->objectName() == "qt_qmainwindow_extended_splitter";
  } else if (event->type() == QEvent::MouseButtonRelease && std::exchange(isDragging_, false)) {
    QTimer::singleShot(0, this, &DockSizes::remember);
  }
  return false;
}

} // namespace irscope::views
