#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/panels/ComparePanel.h"
#include "views/widgets/Notices.h"
#include "views/window/MainWindow.h"

#include <QFileInfo>
#include <QMenuBar>

namespace irscope::views {
namespace {

constexpr auto kSessions = "Sessions (*.irscope)";

} // namespace

QString MainWindow::suggestedName(const QString &ending) const {
  return QFileInfo(project_.name()).completeBaseName().remove('<').remove('>') + ending;
}

void MainWindow::saveSession(const std::function<void()> &then) {
  const QString known = project_.sessionPath();
  askForFile(this, "Save the session", kSessions,
             known.isEmpty() ? suggestedName(".irscope") : known,
             [this, then](const QString &path) {
               if (!attempt([&] { project_.saveSession(path); }))
                 return;
               remember(path);
               say("Saved " + path);
               if (then)
                 then();
             });
}

void MainWindow::saveSource(const std::function<void()> &then) {
  const auto save = [this, then](const QString &path) {
    if (!attempt([&] { project_.saveSource(path); }))
      return;
    notices_->dismiss("disk");
    if (then)
      then();
  };
  const QString path = project_.sourcePath();
  if (path.isEmpty())
    askForFile(this, "Save the source", "MLIR (*.mlir)", suggestedName(".mlir"), save);
  else if (project_.hasUnsavedSource() && project_.differsOnDisk())
    confirm(this, project_.name() + " has changed on disk. Saving drops that change.", "Overwrite",
            [save, path] { save(path); });
  else if (project_.hasUnsavedSource())
    save(path);
}

void MainWindow::addFileMenu() {
  QMenu *menu = menuBar()->addMenu("&File");
  addCommand(menu, "Open…", "Ctrl+O", Needs::Nothing, [this] {
    askForFile(this, "Open",
               "MLIR, logs, sessions and lessons (*.mlir *.mlirbc *.log *.txt *.irscope "
               "*.json);;All files (*)",
               "", [this](const QString &path) { open(path); });
  });
  QMenu *recent = menu->addMenu("Open recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString &path : recentFiles_)
      recent->addAction(plainLabel(path), this, [this, path] { open(path); });
    if (recentFiles_.isEmpty())
      recent->addAction("No file has been opened yet")->setEnabled(false);
  });
  addCommand(menu, "Save session…", "Ctrl+Shift+S", Needs::Steps, [this] { saveSession(); });
  addCommand(menu, "Save source", "Ctrl+S", Needs::Source, [this] { saveSource(); });
  menu->addSeparator();
  addCommand(menu, "Run again", "Ctrl+R", Needs::Source, [this] { project_.rerun(); });
  addCommand(menu, "Edit the pipeline…", "Ctrl+E", Needs::Source,
             [this] { askForPipeline(project_, this); });
  addCommand(menu, "Cancel the recording", "Ctrl+.", Needs::Source,
             [this] { project_.runner.cancel(); });
  menu->addSeparator();
  addCommand(menu, "Fork and compare…", "Ctrl+Shift+F", Needs::Steps,
             [this] { askForFork(project_, this); });
  addCommand(menu, "Compare with a session…", "Ctrl+Shift+O", Needs::Steps, [this] {
    askForFile(this, "Compare with", kSessions, "", [this](const QString &path) {
      compare_->compareWith(path);
      showPanel("compare");
    });
  });
  addCommand(menu, "Suggest changes", "Ctrl+T", Needs::Steps, [this] {
    showPanel("suggestions");
    emit workspace_.suggestionsRequested();
  });
  menu->addSeparator();
  addExportMenu(menu);
  menu->addSeparator();
  addCommand(menu, "Close", "Ctrl+W", Needs::Source, [this] {
    whenNothingIsLost([this] {
      setPresenting(false);
      project_.close();
    });
  });
  addCommand(menu, "Quit", "Ctrl+Q", Needs::Nothing, [this] { close(); });
}

} // namespace irscope::views
