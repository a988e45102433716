#include "views/window/Docks.h"

#include "views/look/Theme.h"
#include "views/state/Project.h"
#include "views/widgets/Card.h"

#include <QApplication>

namespace irscope::views {
namespace {

constexpr std::array<QSizeF, Docks::DockCount> kFirstShares = {
    {{0.16, 1}, {0.315, 0.42}, {0.315, 0.58}}};
/// In a smaller window, as a laptop has at 200%, the IR needs the room of some docks.
constexpr QSize kRoomForAll{1180, 620};
constexpr int kRoomForOneSide = 860;
constexpr QSize kSmallestWindow{640, 360};

} // namespace

Docks::Docks(QMainWindow &window, Project &project, Card &centre,
             const std::array<QList<Panel *>, DockCount> &panels)
    : QObject(&window), window_(window), centre_(centre) {
  const auto offerMaximizing = [this](Card *card) {
    card->onMaximize = [this, card] { maximize(maximized_ ? nullptr : card); };
  };
  offerMaximizing(&centre);
  for (size_t index = 0; index < slots_.size(); ++index) {
    const Panel &first = *panels.at(index).front();
    Slot &slot = slots_.at(index) = {new QDockWidget(first.windowTitle(), &window),
                                     new Card(panels.at(index))};
    slot.dock->setObjectName(first.objectName() + " dock");
    slot.dock->setTitleBarWidget(slot.card->header());
    slot.dock->setWidget(slot.card);
    slot.dock->installEventFilter(this);
    slot.dock->hide();
    offerMaximizing(slot.card);
  }
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
  // Else the docks would keep the window from getting so small that they give way.
  window.setMinimumSize(kSmallestWindow);
  window.installEventFilter(this);
  reset();
  connect(&project, &Project::opened, this, [this] {
    for (Slot &slot : slots_)
      slot.askedAt = 0;

    restore();
  });

  connect(&project.workspace, &Workspace::changed, this, [this](int changes) {
    if (changes & Workspace::Restyled)
      QMetaObject::invokeMethod(this, &Docks::update, Qt::QueuedConnection);
  });
}

bool Docks::isWanted(const Slot &slot) const {
  const bool yields = rightSideYields_ && &slot != &slots_[StepsDock] && !slot.dock->isFloating();
  return !slot.isClosed && !yields;
}

bool Docks::hasRoomFor(const Slot &slot) const {
  const Qt::DockWidgetArea area = window_.dockWidgetArea(slot.dock);
  const bool isNarrow = window_.width() < theme().scaled(kRoomForAll.width());
  const bool isLow = window_.height() < theme().scaled(kRoomForAll.height());
  const auto isAtSide = [this](const Slot &each) {
    return !each.dock->isFloating() &&
           window_.dockWidgetArea(each.dock) & (Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
  };
  const bool isLatest = slot.askedAt && slot.askedAt == requests_;
  if (!isAtSide(slot))
    return !isLow || slot.dock->isFloating() || isLatest;
  if (window_.width() < theme().scaled(kRoomForOneSide))
    return isLatest;
  // A low window has one dock on each side, and a narrow one has docks on one side.
  const auto firstIn = [&](Qt::DockWidgetAreas areas) {
    return &*std::ranges::max_element(slots_, {}, [&](const Slot &each) {
      return std::tuple(isAtSide(each) && isWanted(each) &&
                            areas & window_.dockWidgetArea(each.dock),
                        each.askedAt, &each == &slots_[DetailsDock]);
    });
  };
  return (!isLow || firstIn(area) == &slot) &&
         (!isNarrow || window_.dockWidgetArea(firstIn(Qt::AllDockWidgetAreas)->dock) == area);
}

void Docks::update() {
  window_.centralWidget()->setVisible(!maximized_ || maximized_ == &centre_);
  for (const Slot &slot : slots_)
    slot.dock->setVisible(!isSuspended_ && (maximized_      ? maximized_ == slot.card
                                            : isPresenting_ ? presented_ == &slot
                                                            : isWanted(slot) && hasRoomFor(slot)));
  sizes_.apply();
}

void Docks::show(const QString &name) {
  const auto *const found = std::ranges::find_if(
      slots_, [&](const Slot &slot) { return slot.card->names().contains(name); });
  if (found == slots_.end() && centre_.showPanel(name)) {
    // In a small window, this takes back the room of the dock that was asked for last.
    ++requests_;
    maximized_ == &centre_ ? update() : restore();
    return;
  }
  // A stop of a tour that names no panel shows the graph.
  presented_ = found != slots_.end() ? found : name.isEmpty() ? &slots_[GraphDock] : nullptr;
  if (found != slots_.end()) {
    Slot &slot = slots_.at(found - slots_.data());
    slot.card->showPanel(name);
    slot.isClosed = false;
    slot.askedAt = ++requests_;

    rightSideYields_ &= &slot == &slots_[StepsDock];
    if (maximized_ && maximized_ != slot.card)
      restore();
    slot.dock->raise();
  }
  update();
}

void Docks::closeFocused() {
  for (Slot &slot : slots_)
    slot.isClosed |= slot.dock->isAncestorOf(QApplication::focusWidget());
  restore();
}

void Docks::reset() {
  for (size_t index = 0; index < slots_.size(); ++index) {
    Slot &slot = slots_.at(index);
    slot.isClosed = false;
    slot.askedAt = 0;
    slot.dock->setFloating(false);
    window_.addDockWidget(index == StepsDock ? Qt::LeftDockWidgetArea

                                             : Qt::RightDockWidgetArea,
                          slot.dock);
    sizes_.setShare(slot.dock, kFirstShares.at(index));
  }
  restore();
}

void Docks::setSuspended(bool isSuspended) {
  if (std::exchange(isSuspended_, isSuspended) != isSuspended)
    restore();
}

void Docks::setPresenting(bool isPresenting) {
  isPresenting_ = isPresenting;
  presented_ = &slots_[GraphDock];
  restore();
}

void Docks::setRightSideYields(bool yields) {
  if (std::exchange(rightSideYields_, yields) != yields)
    update();
}

void Docks::toggleMaximized() {
  const auto *const focused = std::ranges::find_if(slots_, [](const Slot &slot) {
    return slot.dock->isAncestorOf(QApplication::focusWidget());
  });
  maximize(maximized_ ? nullptr : focused == slots_.end() ? &centre_ : focused->card);
}

void Docks::maximize(Card *card) {
  for (const Slot &slot : slots_)
    if (slot.card == card && slot.dock->isFloating()) {
      slot.dock->setWindowState(slot.dock->windowState() ^ Qt::WindowMaximized);
      return;
    }
  if (maximized_)
    maximized_->setMaximized(false);
  maximized_ = isSuspended_ ? nullptr : card;
  if (maximized_)
    maximized_->setMaximized(true);
  update();
}

QVariantMap Docks::state() const {
  QVariantMap state{{"places", window_.saveState(DockCount)}};
  for (const Slot &slot : slots_)
    state[slot.dock->objectName()] = QVariantList{sizes_.shareOf(slot.dock), slot.isClosed};
  return state;
}

void Docks::setState(const QVariantMap &state) {
  // The sizes of a release with other docks would not fit these.
  if (!window_.restoreState(state["places"].toByteArray(), DockCount))
    return;
  for (Slot &slot : slots_) {
    const QVariantList saved = state[slot.dock->objectName()].toList();
    if (const QSizeF share = saved.value(0).toSizeF();
        share.width() > 0 && share.height() > 0 && std::isfinite(share.width() + share.height()))
      sizes_.setShare(slot.dock, share);
    slot.isClosed = saved.value(1).toBool();
  }
  update();
}

bool Docks::eventFilter(QObject *watched, QEvent *event) {
  if (watched == &window_ && (event->type() == QEvent::Resize || event->type() == QEvent::Show))
    QMetaObject::invokeMethod(this, &Docks::update, Qt::QueuedConnection);
  // The window manager closes a floating dock.
  if (event->type() == QEvent::Close)
    for (Slot &slot : slots_)
      slot.isClosed |= slot.dock == watched;
  return false;
}

} // namespace irscope::views
