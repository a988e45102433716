#include "views/window/PanelLayout.h"

#include "views/graphs/GraphPanel.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourcePanel.h"
#include "views/look/Appearance.h"
#include "views/panels/ComparePanel.h"
#include "views/panels/Panels.h"
#include "views/panels/TourBar.h"
#include "views/widgets/Card.h"
#include "views/widgets/Notices.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

namespace irscope::views {
namespace {

constexpr double kPresentationZoom = 1.4;
/// In a lower window the IR needs the larger share.
constexpr int kTallRoom = 700;

enum Dock : uint8_t {
  StepsDock,
  GraphDock,
  AliasDock,
  LedgerDock,
  HoistingDock,
  MemoryDock,
  DockCount
};

Card &cardOf(const QDockWidget *dock) { return *static_cast<Card *>(dock->widget()); }

} // namespace

PanelLayout::PanelLayout(QMainWindow &window, Project &project)
    : window_(window), ir_(new IrPanel(project.workspace)),
      graph_(new GraphPanel(project.workspace)), compare_(new ComparePanel(project)) {
  auto *source = new SourcePanel(project);
  panelsWithKeys_ = {{ir_, "Ctrl+1"}, {source, "Ctrl+2"}, {compare_, "Ctrl+3"}, {graph_, "Ctrl+4"}};
  createDocks(project);
  createCentre(project, source);
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
  window.setContextMenuPolicy(Qt::NoContextMenu);

  compare_->onSpaceRequested = [this, hasHidden = false](bool isWanted) mutable {
    if (isWanted && docks_[GraphDock]->isVisible() && !docks_[GraphDock]->isFloating()) {
      hasHidden = true;
      docks_[GraphDock]->hide();
    } else if (!isWanted && std::exchange(hasHidden, false) && showsPanels_) {
      docks_[GraphDock]->show();
    }
  };
  connect(&project.workspace, &Workspace::panelRequested, this, &PanelLayout::show);
  connect(qobject_cast<QApplication *>(QApplication::instance()), &QApplication::focusChanged, ir_,
          [&project](QWidget *, QWidget *now) {
            for (; now; now = now->parentWidget())
              if (dynamic_cast<Panel *>(now) && now->objectName() != "notes")
                project.workspace.setLastPanel(now->objectName());
          });
}

void PanelLayout::createDocks(Project &project) {
  std::array<QList<Panel *>, DockCount> cards;
  cards[GraphDock] << graph_;
#define IRSCOPE_PANEL(make, Source, dock, key)                                                     \
  cards[dock] << make(std::get<Source &>(std::tie(project, project.workspace)));                   \
  panelsWithKeys_.emplace_back(cards[dock].back(), key);
#include "views/panels/Panels.def"
#undef IRSCOPE_PANEL
  for (const QList<Panel *> &panels : cards) {
    auto *dock = new QDockWidget(panels.front()->windowTitle(), &window_);
    auto *card = new Card(panels);
    dock->setObjectName(panels.front()->objectName() + " dock");
    dock->setTitleBarWidget(card->header());
    dock->setWidget(card);
    dock->hide();
    docks_ << dock;
  }
}

void PanelLayout::createCentre(Project &project, Panel *source) {
  auto *work = new QWidget;
  auto *column = new QVBoxLayout(work);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(tour_ = new TourBar(project));
  column->addWidget(makeHeadline(project.workspace));
  centre_ = new Card({ir_, source, compare_});
  column->addWidget(centre_->withHeader(), 1);
  auto *whole = new QWidget;
  column = new QVBoxLayout(whole);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(notices_ = new Notices);
  column->addWidget(pages_ = new QStackedWidget, 1);
  pages_->addWidget(work);
  window_.setCentralWidget(whole);
}

void PanelLayout::reset() {
  for (QDockWidget *dock : docks_) {
    dock->setFloating(false);
    window_.addDockWidget(dock == docks_[StepsDock]   ? Qt::LeftDockWidgetArea
                          : dock == docks_[GraphDock] ? Qt::BottomDockWidgetArea
                                                      : Qt::RightDockWidgetArea,
                          dock);
    dock->show();
  }
  window_.layout()->activate();
  const int room = window_.height() - theme().scaled(150);
  window_.resizeDocks(
      {docks_[StepsDock], docks_[AliasDock]},
      {std::max(window_.width() * 17 / 100, 240), std::max(window_.width() / 4, 350)},
      Qt::Horizontal);
  window_.resizeDocks({docks_[GraphDock]}, {room * (room > kTallRoom ? 42 : 39) / 100},
                      Qt::Vertical);
  window_.resizeDocks(docks_.mid(AliasDock),
                      {room * 24 / 100, room * 33 / 100, room * 20 / 100, room * 23 / 100},
                      Qt::Vertical);
}

void PanelLayout::setStartPage(QWidget *page) {
  show("ir");
  state_ = state();
  const bool showedPanels = std::exchange(showsPanels_, !page);
  if (pages_->count() > 1) {
    pages_->widget(1)->deleteLater();
    pages_->removeWidget(pages_->widget(1));
  }
  if (page) {
    pages_->setCurrentIndex(pages_->addWidget(page));
    std::ranges::for_each(docks_, &QWidget::hide);
  } else if (!showedPanels) {
    reset();
    window_.restoreState(state_);
  }
  for (QToolBar *bar : window_.findChildren<QToolBar *>())
    bar->setVisible(showsPanels_);
}

QByteArray PanelLayout::state() const {
  return showsPanels_ && !isPresenting() ? window_.saveState() : state_;
}

void PanelLayout::hideFocused() {
  for (QDockWidget *dock : docks_)
    if (dock->isAncestorOf(window_.focusWidget()))
      dock->hide();
}

void PanelLayout::show(const QString &name) {
  if (centre_->showPanel(name))
    return;
  for (QDockWidget *dock : docks_) {
    const bool isWanted = cardOf(dock).showPanel(name) ||
                          (isPresenting() && name.isEmpty() && dock == docks_[GraphDock]);
    if (isWanted && showsPanels_) {
      dock->show();
      dock->raise();
      // A panel that is asked for gets enough room to be read.
      if (window_.dockWidgetArea(dock) == Qt::RightDockWidgetArea &&
          dock->height() < window_.height() * 3 / 10)
        window_.resizeDocks({dock}, {window_.height() * 3 / 10}, Qt::Vertical);
    } else if (isPresenting()) {
      dock->hide();
    }
  }
}

void PanelLayout::setPresenting(bool presenting) {
  if (presenting == isPresenting())
    return;
  Appearance &appearance = Appearance::instance();
  if (presenting) {
    state_ = window_.saveState();
    zoomBeforePresenting_ = theme().zoom;
    appearance.set(appearance.mode(), theme().zoom * kPresentationZoom);
    show("graph");
    window_.findChild<QToolBar *>("mainBar")->hide();
    tour_->goTo(std::max(tour_->stop(), 0));
  } else {
    appearance.set(appearance.mode(),
                   std::exchange(zoomBeforePresenting_, std::nullopt).value_or(1));
    window_.restoreState(state_);
  }
  window_.menuBar()->setVisible(!presenting);
  window_.statusBar()->setVisible(!presenting);
  window_.setWindowState(presenting ? window_.windowState() | Qt::WindowFullScreen
                                    : window_.windowState() & ~Qt::WindowFullScreen);
}

} // namespace irscope::views
