#include "views/window/MainWindow.h"

#include "views/commands/Handlers.h"
#include "views/dialogs/Fitting.h"
#include "views/ir/IrPanel.h"
#include "views/lesson/LessonMode.h"
#include "views/look/Appearance.h"
#include "views/overview/ComparePanel.h"
#include "views/window/ProjectNotices.h"
#include "views/window/Settings.h"
#include "views/window/StartPage.h"
#include "views/window/StatusBar.h"
#include "views/window/ToolBar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QPainter>
#include <QSvgRenderer>
#include <QVariantAnimation>

namespace irscope::views {
namespace {

QIcon applicationIcon() {
  QPixmap pixmap(256, 256);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  QSvgRenderer(QString(":/icons/irscope.svg")).render(&painter);
  painter.end();
  return pixmap;
}

/// QUrl::toLocalFile would lose the bytes of a name that is not UTF-8.
Path droppedFile(const QMimeData &data) {
  const QUrl url = data.urls().value(0);
  return url.isLocalFile()
             ? QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toUtf8()).toStdString()
             : "";
}

} // namespace

MainWindow::MainWindow(bool usesSettings) : usesSettings_(usesSettings) {
  QApplication::setWindowIcon(applicationIcon());
  QApplication::setDesktopFileName("irscope");
  setAcceptDrops(true);
  keepDialogsOnScreenOf(*this);
  resize(1500, 940);
  if (usesSettings_)
    restoreSettings(panels_, project_, files_);

  Workspace &workspace = project_.workspace;
  bindExportCommands(commands_, project_, panels_);
  bindRunCommands(commands_, project_, panels_);
  bindCheckCommands(commands_, project_, panels_);
  bindStepCommands(commands_, project_, panels_);
  bindSelectionCommands(commands_, workspace, panels_);
  bindEditCommands(commands_, project_, panels_);
  bindViewCommands(commands_, panels_);
  bindLessonCommands(commands_, project_, panels_, files_);
  bindHelpCommands(commands_, *this);
  fillToolBar(panels_, project_, commands_, files_);
  setStatusBar(makeStatusBar(project_, commands_));
  postNoticesOf(project_, panels_, commands_);

  panels_.compare().onKeep = [this](const std::function<std::shared_ptr<Document>()> &exchange) {
    const auto keep = [this, exchange] { project_.continueWith(exchange()); };
    if (project_.isInput(panels_.compare().other().recording().origin.input))
      keep();
    else
      files_.whenNothingIsLost(keep);
  };
  connect(&workspace, &Workspace::changed, this, [this](int changes) {
    if (changes != Workspace::Stepped)
      updateTitle();
  });
  connect(&project_, &Project::sourceEdited, this, &MainWindow::updateTitle);
  connect(&project_, &Project::opened, this, [this] {
    updatePage();
    panels_.ir().view().setFocus();
  });
  connect(&Appearance::instance(), &Appearance::changed, this, [this] {
    if (!project_.hasSource())
      updatePage();
  });
  updatePage();
}

MainWindow::~MainWindow() {
  // The panels point at the project, which goes before a widget's children do.
  project_.undoStack.disconnect();
  project_.workspace.disconnect();
  project_.disconnect();
  project_.runner.disconnect();
  project_.checker.disconnect();
  while (auto *child = findChild<QWidget *>(QString(), Qt::FindDirectChildrenOnly))
    delete child;
}

void MainWindow::updatePage() {
  panels_.setStartPage(project_.hasSource()
                           ? nullptr
                           : makeStartPage(files_.recentFiles, panels_.lessonMode().progress,
                                           {[this] { commands_.trigger("file.open"); },
                                            [this] { commands_.trigger("file.new"); },
                                            [this](const Path &path) { open(path); },
                                            [this](const QString &name, const std::string &text) {
                                              project_.openScratch(name, text);
                                            }}));
  updateTitle();
}

void MainWindow::updateTitle() {
  const bool isUnsaved = project_.hasUnsavedSource() || project_.hasUnsavedSession();
  const QString title = project_.title();
  setWindowTitle(project_.hasSource() ? QString(title).replace("[*]", "[*][*]") +
                                            (isUnsaved ? " •" : "") + " – irscope"
                                      : "irscope");
}

void MainWindow::waitUntilSettled() {
  constexpr int kQuietRounds = 3;
  constexpr int kRoundMilliseconds = 10;
  for (int quiet = 0; quiet < kQuietRounds;) {
    QEventLoop loop;
    QTimer::singleShot(kRoundMilliseconds, &loop, &QEventLoop::quit);
    loop.exec();
    const bool isAnimating =
        std::ranges::any_of(findChildren<QVariantAnimation *>(), [](const QVariantAnimation *each) {
          return each->state() == QAbstractAnimation::Running;
        });
    quiet = client::Busy::any() || isAnimating ? 0 : quiet + 1;
  }
}

void MainWindow::closeEvent(QCloseEvent *event) {
  if (!mayClose_) {
    event->ignore();
    files_.whenNothingIsLost([this] {
      mayClose_ = true;
      QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
    return;
  }
  panels_.setPresenting(false);
  panels_.show("ir");
  if (usesSettings_)
    saveSettings(panels_, project_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
  event->setAccepted(!droppedFile(*event->mimeData()).empty());
}

void MainWindow::dropEvent(QDropEvent *event) { open(droppedFile(*event->mimeData())); }

} // namespace irscope::views
