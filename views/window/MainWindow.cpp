#include "views/window/MainWindow.h"

#include "views/ir/IrPanel.h"
#include "views/look/Appearance.h"
#include "views/widgets/Notices.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QSvgRenderer>
#include <QVariantAnimation>

namespace irscope::views {
namespace {

constexpr int kMostRecentFiles = 8;
constexpr int kMessageMilliseconds = 6000;
constexpr QSize kRoomForFrame{8, 40};

QIcon applicationIcon() {
  QPixmap pixmap(256, 256);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  QSvgRenderer(QString(":/icons/irscope.svg")).render(&painter);
  painter.end();
  return pixmap;
}

QString droppedFile(const QMimeData &data) {
  return data.hasUrls() ? data.urls().front().toLocalFile() : "";
}

} // namespace

MainWindow::MainWindow(bool remembers) : remembers_(remembers) {
  QApplication::setWindowIcon(applicationIcon());
  setAcceptDrops(true);
  resize(1500, 940);
  if (remembers_) {
    const QSettings settings;
    Appearance::instance().set(static_cast<Appearance::Mode>(settings.value("theme").toInt()),
                               settings.value("zoom", 1).toDouble());
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
      resize(size().boundedTo(screen()->availableSize() - kRoomForFrame));
    layout_ = settings.value("layout").toByteArray();
    recentFiles_ = settings.value("recent").toStringList();
  }
  placePanels();
  addFileMenu();
  addStepMenu();
  addSelectionMenu();
  addViewMenu();
  addLessonsMenu();
  addHelpMenu();
  addToolBars();
  addStatusBar();
  watchForOffers();

  connect(&workspace_, &Workspace::changed, this, [this](int changes) {
    if (changes != Workspace::Stepped)
      updateCommands();
  });
  connect(&project_, &Project::sourceEdited, this, &MainWindow::updateCommands);
  connect(&workspace_, &Workspace::panelRequested, this, &MainWindow::showPanel);
  connect(&workspace_, &Workspace::messageRequested, this, &MainWindow::say);
  connect(&workspace_, &Workspace::contextMenuRequested, this,
          [this](QPoint position) { selectionMenu_->popup(position); });
  connect(&project_, &Project::opened, this, [this] {
    remember(project_.sessionPath().isEmpty() ? project_.sourcePath() : project_.sessionPath());
    showPage();
    ir_->view().setFocus();
    updateCommands();
  });
  showPage();
  updateCommands();
}

MainWindow::~MainWindow() {
  // The panels point at the project, which goes before a widget's children do.
  workspace_.disconnect();
  project_.disconnect();
  project_.runner.disconnect();
  while (auto *child = findChild<QWidget *>(QString(), Qt::FindDirectChildrenOnly))
    delete child;
}

QAction *MainWindow::addCommand(QMenu *menu, const QString &text, const QString &keys, Needs needs,
                                const std::function<void()> &run) {
  QAction *action = menu->addAction(text, this, [this, run] { attempt(run); });
  action->setShortcuts(QKeySequence::listFromString(keys));
  action->setToolTip(QString("%1 (%2)").arg(action->iconText(),
                                            action->shortcut().toString(QKeySequence::NativeText)));
  constexpr std::array kNeeds = {"", "needs an open file", "needs a recording",
                                 "needs a selection"};
  action->setWhatsThis(kNeeds.at(static_cast<size_t>(needs)));
  // The keys work while the menu bar is hidden, too.
  addAction(action);
  commands_.emplace_back(action, needs);
  return action;
}

QAction *MainWindow::command(const QString &text) const {
  const auto found =
      std::ranges::find(commands_, text, [](const auto &each) { return each.first->text(); });
  return found == commands_.end() ? nullptr : found->first;
}

void MainWindow::updateCommands() {
  const std::array has{true, project_.hasSource(), workspace_.isOpen(),
                       exists(workspace_.opOf(workspace_.selection()))};
  for (const auto &[action, needs] : commands_)
    action->setEnabled(has.at(static_cast<size_t>(needs)));
  const bool isUnsaved = project_.hasUnsavedSource() || project_.hasUnsavedAnnotations();
  const QString title = project_.lesson() ? qt(project_.lesson()->lesson.title) : project_.name();
  setWindowTitle(project_.hasSource() ? QString(title).replace("[*]", "[*][*]") +
                                            (isUnsaved ? " •" : "") + " – irscope"
                                      : "irscope");
}

bool MainWindow::attempt(const std::function<void()> &work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error &error) {
    complain(error.what());
    return false;
  }
}

void MainWindow::complain(QString message) {
  notices_->post("error", message.replace(0, 1, message.left(1).toUpper()), true);
}

void MainWindow::say(const QString &text) { statusBar()->showMessage(text, kMessageMilliseconds); }

void MainWindow::remember(const QString &path) {
  if (path.isEmpty())
    return;
  recentFiles_.prepend(QFileInfo(path).absoluteFilePath());
  recentFiles_.removeDuplicates();
  recentFiles_ = recentFiles_.mid(0, kMostRecentFiles);
  if (remembers_)
    QSettings().setValue("recent", recentFiles_);
}

void MainWindow::whenNothingIsLost(const std::function<void()> &proceed) {
  const bool hasEdits = project_.hasUnsavedSource();
  // Breakpoints are quickly set again; notes are writing.
  const bool hasNotes = project_.hasUnsavedNotes();
  if (!hasEdits && !hasNotes) {
    proceed();
    return;
  }
  auto *box =
      new QMessageBox(QMessageBox::Warning, "Unsaved work",
                      hasEdits && hasNotes ? "The source and the notes have unsaved changes."
                      : hasEdits           ? "The source has unsaved edits."
                                           : "The notes are not saved in a session.",
                      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  box->setAttribute(Qt::WA_DeleteOnClose);
  connect(box, &QDialog::finished, this, [this, proceed, hasEdits](int choice) {
    const auto again = [this, proceed] { whenNothingIsLost(proceed); };
    if (choice == QMessageBox::Discard)
      proceed();
    else if (choice == QMessageBox::Save)
      hasEdits ? saveSource(again) : saveSession(again);
  });
  box->open();
}

void MainWindow::open(const QString &path) {
  whenNothingIsLost([this, path] { project_.open(path); });
}

void MainWindow::waitUntilSettled() {
  constexpr int kQuietRounds = 3;
  constexpr int kRoundMilliseconds = 10;
  for (int quiet = 0; quiet < kQuietRounds;) {
    QEventLoop loop;
    QTimer::singleShot(kRoundMilliseconds, &loop, &QEventLoop::quit);
    loop.exec();
    const bool glides =
        std::ranges::any_of(findChildren<QVariantAnimation *>(), [](const QVariantAnimation *each) {
          return each->state() == QAbstractAnimation::Running;
        });
    quiet = Busy::any() || glides ? 0 : quiet + 1;
  }
}

void MainWindow::closeEvent(QCloseEvent *event) {
  if (!mayClose_) {
    event->ignore();
    whenNothingIsLost([this] {
      mayClose_ = true;
      QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
    return;
  }
  setPresenting(false);
  showPanel("ir");
  if (!remembers_)
    return;
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", isAtWork_ ? saveState() : layout_);
  settings.setValue("theme", static_cast<int>(Appearance::instance().mode()));
  settings.setValue("zoom", theme().zoom);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
  event->setAccepted(!droppedFile(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event) { open(droppedFile(*event->mimeData())); }

} // namespace irscope::views
