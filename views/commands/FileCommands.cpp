#include "views/commands/FileCommands.h"

#include "explain/exports/Contents.h"
#include "views/dialogs/Dialogs.h"
#include "views/ir/SourcePanel.h"
#include "views/lesson/LessonMode.h"
#include "views/look/Markup.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

#include <QAbstractScrollArea>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace irscope::views {
namespace {

using client::displayName;

constexpr size_t kMostRecentFiles = 8;
constexpr auto kSourceFilter = "The source alone (*.mlir)";
constexpr auto kFolderFilter = "The whole folder of runs or dumps that the file is in (*)";

} // namespace

FileCommands::FileCommands(Commands &commands, Project &project, PanelLayout &panels)
    : project_(project), panels_(panels), window_(panels.window()), notices_(panels.notices()) {
  commands.bind("file.new", [this, &panels] {
    whenNothingIsLost([this, &panels] {
      project_.openScratch();
      panels.show("source");
      panels.source().findChild<QAbstractScrollArea *>()->setFocus();
    });
  });
  commands.bind("file.open", [this] { browse(); });
  commands.bindSubmenu("file.recent", [this](QMenu &menu) {
    for (const Path &path : recentFiles)
      menu.addAction(plainLabel(displayName(path)), this, [this, path] { open(path); });
    if (recentFiles.empty())
      menu.addAction("No file has been opened yet")->setEnabled(false);
    menu.addSeparator();
    for (const lessons::LessonFile &file : lessons::installedLessons())
      menu.addAction(plainLabel(qt(file.lesson.title)), this,
                     [this, path = file.path] { open(path); });
  });
  commands.bind("file.save", [this] { save([] {}); });
  commands.bind("file.save-as", [this] { saveAs(); });
  commands.bind("file.close", [this, &panels] {
    whenNothingIsLost([this, &panels] {
      panels.setPresenting(false);
      project_.close();
    });
  });
  commands.bind("file.quit", [this] { window_.close(); });
  connect(&project, &Project::opened, this, [this] { addRecentFile(project_.documentPath()); });
}

void FileCommands::browse() {
  auto *dialog = new QFileDialog(&window_, "Open");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setNameFilters(
      {"MLIR, logs, sessions and lessons (*.mlir *.mlirbc *.log *.txt *.irscope *.json)",
       "All files (*)", kFolderFilter});
  connect(dialog, &QFileDialog::fileSelected, this, [this, dialog](const QString &file) {
    const Path path = client::pathOf(file);
    open(dialog->selectedNameFilter() == kFolderFilter ? path.parent_path() : path);
  });
  dialog->open();
}

void FileCommands::open(const Path &path) {
  whenNothingIsLost([this, path] { project_.open(path); });
}

void FileCommands::whenNothingIsLost(const std::function<void()> &proceed) {
  panels_.lessonMode().finishEditing();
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
                      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box->setAttribute(Qt::WA_DeleteOnClose);
  connect(box, &QDialog::finished, this, [this, proceed](int choice) {
    const auto again = [this, proceed] { whenNothingIsLost(proceed); };
    if (choice == QMessageBox::Discard)
      proceed();
    else if (choice == QMessageBox::Save)
      save(again);
  });
  box->open();
}

void FileCommands::save(const std::function<void()> &then) {
  panels_.lessonMode().finishEditing();
  project_.whenRecorded([this, then] {
    const Workspace &workspace = project_.workspace;
    const Path session = project_.sessionPath();
    const Path source = project_.sourcePath();
    // A session holds the source that it recorded.
    const bool savesSource = project_.hasUnsavedSource() &&
                             (!source.empty() || session.empty() ||
                              project_.source() != workspace.recording().origin.input.get());
    const auto saveRest = [this, then, session,
                           isNeeded =
                               workspace.isOpen() &&
                               (!session.empty() || project_.hasUnsavedSession() || !savesSource)] {
      if (!isNeeded)
        then();
      else if (!session.empty())
        saveSession(session, then);
      else
        askForFile(&window_, "Save the session, with its notes and your place", kSessionFilter,
                   displayName(project_.sourcePath().parent_path() /
                               project_.nameWithEnding(".irscope").toStdString()),
                   [this, then](const Path &path) { saveSession(path, then); });
    };
    if (!savesSource)
      saveRest();
    else if (source.empty())
      askForFile(&window_, "Save the source", kSourceFilter, project_.nameWithEnding(".mlir"),
                 [this, saveRest](const Path &path) { saveSource(path, saveRest); });
    else if (project_.differsOnDisk())
      confirm(&window_, project_.name() + " has changed on disk. Saving drops that change.",
              "Overwrite", [this, source, saveRest] { saveSource(source, saveRest); });
    else
      saveSource(source, saveRest);
  });
}

void FileCommands::saveAs() {
  panels_.lessonMode().finishEditing();
  askForFile(&window_, "Save as", QString(kSessionFilter) + ";;" + kSourceFilter,
             project_.nameWithEnding(".irscope"), [this](const Path &path) {
               if (client::endingOf(path) == "mlir")
                 saveSource(path, [] {});
               else
                 project_.whenRecorded([this, path] { saveSession(path, [] {}); });
             });
}

void FileCommands::saveSession(const Path &path, const std::function<void()> &then) {
  client::SavedSession saved;
  if (!notices_.attempt([&] { saved = project_.saveSession(path); }))
    return;
  if (saved.carriedNotes)
    notices_.post("notes", qt(explain::notesCarriedOver(saved.carriedNotes, saved.movedNotes)),
                  false);
  addRecentFile(path);
  emit project_.workspace.messageRequested(
      "Saved " + displayName(path) + ". " +
      qt(explain::contentsOf(explain::ExportKind::Session, project_.workspace.recording())));
  then();
}

void FileCommands::saveSource(const Path &path, const std::function<void()> &then) {
  if (!notices_.attempt([&] { project_.saveSource(path); }))
    return;
  notices_.dismiss("disk");
  addRecentFile(path);
  then();
}

void FileCommands::addRecentFile(const Path &path) {
  std::error_code error;
  const Path whole = std::filesystem::absolute(path, error).lexically_normal();
  if (path.empty() || error)
    return;
  std::erase(recentFiles, whole);
  recentFiles.insert(recentFiles.begin(), whole);
  recentFiles.resize(std::min(recentFiles.size(), kMostRecentFiles));
  if (onRecentFilesChanged)
    onRecentFilesChanged();
}

} // namespace irscope::views
