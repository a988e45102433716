#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourcePanel.h"
#include "views/look/Appearance.h"
#include "views/panels/ComparePanel.h"
#include "views/panels/Panels.h"
#include "views/panels/TourBar.h"
#include "views/widgets/Card.h"
#include "views/widgets/Notices.h"
#include "views/window/MainWindow.h"
#include "views/window/StartPage.h"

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

void MainWindow::placePanels() {
  ir_ = new IrPanel(workspace_);
  graph_ = new GraphPanel(workspace_);
  compare_ = new ComparePanel(workspace_);
  auto *source = new SourcePanel(project_);
  connect(&project_, &Project::forkRequested, this, [this](const jobs::Request &request) {
    compare_->fork(request);
    showPanel("compare");
  });
  compare_->onSpaceRequested = [this, hasHidden = false](bool isWanted) mutable {
    if (isWanted && docks_[GraphDock]->isVisible() && !docks_[GraphDock]->isFloating()) {
      hasHidden = true;
      docks_[GraphDock]->hide();
    } else if (!isWanted && std::exchange(hasHidden, false) && isAtWork_) {
      docks_[GraphDock]->show();
    }
  };
  compare_->onKeep = [this](const std::function<std::shared_ptr<Document>()> &exchange) {
    const auto keep = [this, exchange] { project_.continueWith(exchange()); };
    if (project_.isInput(compare_->other().recording().origin.input))
      keep();
    else
      whenNothingIsLost(keep);
  };

  panelKeys_ = {{ir_, "Ctrl+1"}, {source, "Ctrl+2"}, {compare_, "Ctrl+3"}, {graph_, "Ctrl+4"}};
  std::array<QList<Panel *>, DockCount> cards;
  cards[GraphDock] << graph_;
#define IRSCOPE_PANEL(make, Source, dock, key)                                                     \
  cards[dock] << panelKeys_                                                                        \
                     .emplace_back(make(std::get<Source &>(std::tie(project_, workspace_))), key)  \
                     .first;
#include "views/panels/Panels.def"
#undef IRSCOPE_PANEL
  for (const QList<Panel *> &panels : cards) {
    auto *dock = new QDockWidget(panels.front()->windowTitle(), this);
    auto *card = new Card(panels);
    dock->setObjectName(panels.front()->objectName() + " dock");
    dock->setTitleBarWidget(card->header());
    dock->setWidget(card);
    dock->hide();
    docks_ << dock;
  }

  auto *work = new QWidget;
  auto *column = new QVBoxLayout(work);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(tour_ = new TourBar(project_));
  column->addWidget(makeHeadline(workspace_));
  centre_ = new Card({ir_, source, compare_});
  column->addWidget(centre_->withHeader(), 1);
  auto *whole = new QWidget;
  column = new QVBoxLayout(whole);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(notices_ = new Notices);
  column->addWidget(pages_ = new QStackedWidget, 1);
  pages_->addWidget(work);
  setCentralWidget(whole);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  setDockOptions(AllowNestedDocks | AllowTabbedDocks);
  setContextMenuPolicy(Qt::NoContextMenu);

  connect(qobject_cast<QApplication *>(QApplication::instance()), &QApplication::focusChanged, ir_,
          [this](QWidget *, QWidget *now) {
            for (; now; now = now->parentWidget())
              if (dynamic_cast<Panel *>(now) && now->objectName() != "notes")
                workspace_.setLastPanel(now->objectName());
          });
}

void MainWindow::resetLayout() {
  for (QDockWidget *dock : docks_) {
    dock->setFloating(false);
    addDockWidget(dock == docks_[StepsDock]   ? Qt::LeftDockWidgetArea
                  : dock == docks_[GraphDock] ? Qt::BottomDockWidgetArea
                                              : Qt::RightDockWidgetArea,
                  dock);
    dock->show();
  }
  layout()->activate();
  const int room = height() - theme().scaled(150);
  resizeDocks({docks_[StepsDock], docks_[AliasDock]},
              {std::max(width() * 17 / 100, 240), std::max(width() / 4, 350)}, Qt::Horizontal);
  resizeDocks({docks_[GraphDock]}, {room * (room > kTallRoom ? 42 : 39) / 100}, Qt::Vertical);
  resizeDocks(docks_.mid(AliasDock),
              {room * 24 / 100, room * 33 / 100, room * 20 / 100, room * 23 / 100}, Qt::Vertical);
}

void MainWindow::showPage() {
  showPanel("ir");
  const bool wasAtWork = std::exchange(isAtWork_, project_.hasSource());
  if (pages_->count() > 1) {
    pages_->widget(1)->deleteLater();
    pages_->removeWidget(pages_->widget(1));
  }
  if (!isAtWork_) {
    pages_->setCurrentIndex(pages_->addWidget(
        makeStartPage(recentFiles_, {[this] { command("Open…")->trigger(); },
                                     [this](const QString &path) { open(path); }})));
    if (wasAtWork)
      layout_ = saveState();
    std::ranges::for_each(docks_, &QWidget::hide);
  } else if (!wasAtWork) {
    resetLayout();
    restoreState(layout_);
  }
  for (QToolBar *bar : findChildren<QToolBar *>())
    bar->setVisible(isAtWork_);
}

void MainWindow::showPanel(const QString &name) {
  if (centre_->bringUp(name))
    return;
  for (QDockWidget *dock : docks_) {
    const bool isWanted =
        cardOf(dock).bringUp(name) || (zoomBefore_ && name.isEmpty() && dock == docks_[GraphDock]);
    if (isWanted && isAtWork_) {
      dock->show();
      dock->raise();
      // A panel that is asked for gets enough room to be read.
      if (dockWidgetArea(dock) == Qt::RightDockWidgetArea && dock->height() < height() * 3 / 10)
        resizeDocks({dock}, {height() * 3 / 10}, Qt::Vertical);
    } else if (zoomBefore_) {
      dock->hide();
    }
  }
}

void MainWindow::setPresenting(bool presenting) {
  if (presenting == zoomBefore_.has_value())
    return;
  Appearance &appearance = Appearance::instance();
  if (presenting) {
    layout_ = saveState();
    zoomBefore_ = theme().zoom;
    appearance.set(appearance.mode(), theme().zoom * kPresentationZoom);
    showPanel("graph");
    findChild<QToolBar *>("mainBar")->hide();
    tour_->goTo(std::max(tour_->stop(), 0));
  } else {
    appearance.set(appearance.mode(), std::exchange(zoomBefore_, std::nullopt).value_or(1));
    restoreState(layout_);
  }
  menuBar()->setVisible(!presenting);
  statusBar()->setVisible(!presenting);
  setWindowState(presenting ? windowState() | Qt::WindowFullScreen
                            : windowState() & ~Qt::WindowFullScreen);
}

} // namespace irscope::views
