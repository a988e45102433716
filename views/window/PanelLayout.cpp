#include "views/window/PanelLayout.h"

#include "views/details/DetailsPanel.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/CppPane.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourcePanel.h"
#include "views/lesson/LessonMode.h"
#include "views/lesson/TourBar.h"
#include "views/look/Appearance.h"
#include "views/overview/ComparePanel.h"
#include "views/overview/OverviewPanel.h"
#include "views/picture/PicturePanel.h"
#include "views/stepping/Stepping.h"
#include "views/widgets/Card.h"
#include "views/widgets/Notices.h"
#include "views/window/Docks.h"

#include <QApplication>
#include <QMenuBar>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>

namespace irscope::views {
namespace {

constexpr double kPresentationZoom = 1.4;

} // namespace

PanelLayout::PanelLayout(QMainWindow &window, Project &project)
    : window_(window), ir_(new IrPanel(project.workspace)), source_(new SourcePanel(project)),
      graph_(new GraphPanel(project.workspace)), compare_(new ComparePanel(project)) {

  createCentre(project);
  createDocks(project);
  openLargeFilesOnOverview(project);
  lessonMode_ = new LessonMode(project, *this);
  window.setContextMenuPolicy(Qt::NoContextMenu);

  compare_->onSpaceRequested = [this](bool isWanted) { docks_->setRightSideYields(isWanted); };
  compare_->onClosed = [this] { centre_->setHasTab("compare", false); };
  compare_->onClosed();
  // Notices stand in the centre, which a maximized dock hides.
  notices_->onPosted = [this] {
    if (window_.centralWidget()->isHidden())
      docks_->restore();
  };
  connect(&project.workspace, &Workspace::panelRequested, this, &PanelLayout::show);
  connect(qobject_cast<QApplication *>(QApplication::instance()), &QApplication::focusChanged, ir_,
          [&project](QWidget *, QWidget *now) {
            for (; now; now = now->parentWidget())
              if (dynamic_cast<Panel *>(now)) {
                project.workspace.setLastPanel(now->objectName());
                return;
              }
          });
}

void PanelLayout::createDocks(Project &project) {
  Panel *steps = makeStepsPanel(project.workspace);
  Panel *picture = makePicturePanel(project);
  details_ = new DetailsPanel(project.workspace);
  docks_ = new Docks(window_, project, *centre_, {{{steps}, {graph_, picture}, {details_}}});
  panels_ = {ir_, source_, overview_, graph_, steps, details_, picture, compare_};
}

void PanelLayout::createCentre(Project &project) {
  auto *work = new QWidget;
  auto *column = tightColumn(work);
  column->addWidget(tour_ = new TourBar(project));
  const auto trigger = [this](CommandId command) {
    window_.findChild<QAction *>(qt(command.row->id))->trigger();
  };
  View *headline = makeHeadline(project.workspace, makeStepActions(project, trigger));
  column->addWidget(headline);
  overview_ = new OverviewPanel(project);

  centre_ = new Card({ir_, source_, overview_, compare_});
  overview_->onTurned = [this, headline] {
    headline->setVisible(overview_->isHidden());
    frame();
  };
  auto *code = new QSplitter(Qt::Vertical);
  code->setChildrenCollapsible(false);
  code->addWidget(centre_->withHeader());
  code->addWidget(makeCppPane(project, editorCommand));
  code->setSizes({QWIDGETSIZE_MAX / 2, QWIDGETSIZE_MAX / 2});
  column->addWidget(code, 1);
  auto *whole = new QWidget;
  column = tightColumn(whole);
  column->addWidget(notices_ = new Notices);
  column->addWidget(pages_ = new QStackedWidget, 1);
  pages_->addWidget(work);
  window_.setCentralWidget(whole);
}

void PanelLayout::openLargeFilesOnOverview(Project &project) {
  const auto isNew = std::make_shared<bool>();
  const auto judge = [this, isNew, &project] {
    if (project.workspace.isOpen() && std::exchange(*isNew, false) && !ir_->isHidden() &&
        overview_->suitsFile()) {
      show("overview");
      overview_->setFocus();
    }
  };
  // Queued, so that a session's tour or failure has had its say.
  const auto schedule = [this, isNew, judge] {
    if (*isNew)
      QMetaObject::invokeMethod(this, judge, Qt::QueuedConnection);
  };
  connect(&project.workspace, &Workspace::changed, this, schedule);
  connect(&project, &Project::opened, this, [isNew, schedule] {
    *isNew = true;
    schedule();
  });
}

void PanelLayout::setStartPage(QWidget *page) {
  show("ir");
  if (pages_->count() > 1) {
    QWidget *former = pages_->widget(1);
    pages_->removeWidget(former);
    former->setParent(nullptr);
    former->deleteLater();
  }
  if (page)
    pages_->setCurrentIndex(pages_->addWidget(page));
  frame();
}

void PanelLayout::setLessonPage(QWidget *page) {
  QBoxLayout &column = *static_cast<QBoxLayout *>(window_.centralWidget()->layout());
  if (QWidget *former = std::exchange(lessonPage_, page))
    former->hide();
  pages_->setVisible(!page);
  frame();
  if (page) {
    column.addWidget(page, 1);
    page->show();
  }
  window_.layout()->activate();
}

void PanelLayout::frame() {
  const bool showsPanels = !lessonPage_ && pages_->count() == 1;
  for (QToolBar *bar : window_.findChildren<QToolBar *>(Qt::FindDirectChildrenOnly))
    bar->setVisible(showsPanels);
  window_.menuBar()->setVisible(!isPresenting());
  window_.statusBar()->setVisible(!isPresenting() && !lessonPage_);
  docks_->setSuspended(!showsPanels || !overview_->isHidden());
}

void PanelLayout::show(const QString &name) {
  // Notes and lessons name sections too.
  const QString panel = name == "findings" || name == "suggestions" ? "overview"
                        : name == "notes" || name == "breakpoints"  ? "steps"
                        : details_->showSection(name)               ? "details"
                                                                    : name;
  if (panel != "overview" && !overview_->isHidden())
    docks_->show("ir");
  docks_->show(panel);
}

void PanelLayout::setPresenting(bool presenting) {
  if (presenting == isPresenting())
    return;
  Appearance &appearance = Appearance::instance();
  docks_->setPresenting(presenting);
  if (presenting) {
    zoomBeforePresenting_ = theme().zoom;
    appearance.set(appearance.mode(),
                   presentationZoom > 0 ? presentationZoom : theme().zoom * kPresentationZoom);
    tour_->goTo(std::max(tour_->stop(), 0));
    lessonMode_->enter();
  } else {
    presentationZoom = theme().zoom;
    appearance.set(appearance.mode(),
                   std::exchange(zoomBeforePresenting_, std::nullopt).value_or(1));
  }
  frame();
  window_.setWindowState(presenting ? window_.windowState() | Qt::WindowFullScreen
                                    : window_.windowState() & ~Qt::WindowFullScreen);
}

} // namespace irscope::views
