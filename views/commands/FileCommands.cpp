#include "views/commands/FileCommands.h"

#include "explain/exports/Contents.h"
#include "views/dialogs/Dialogs.h"
#include "views/ir/SourcePanel.h"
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

} // namespace

FileCommands::FileCommands(Commands &commands, Project &project, PanelLayout &panels)
    : project_(project), window_(panels.window()), notices_(panels.notices()) {
  commands.bind("file.new", [this, &panels] {
    whenNothingIsLost([this, &panels] {
      project_.openScratch();
      panels.show("source");
      panels.source().findChild<QAbstractScrollArea *>()->setFocus();
    });
  });
  commands.bind("file.open", [this] {
    askForFile(&window_, "Open",
               "MLIR, logs, sessions and lessons (*.mlir *.mlirbc *.log *.txt *.irscope "
               "*.json);;All files (*)",
               "", [this](const Path &path) { open(path); });
  });
  commands.bind("file.open-folder", [this] {
    auto *dialog = new QFileDialog(&window_, "Open a folder");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString &path) { open(client::pathOf(path)); });
    dialog->open();
  });
  commands.bindSubmenu("file.recent", [this](QMenu &menu) {
    for (const Path &path : recentFiles)
      menu.addAction(plainLabel(displayName(path)), this, [this, path] { open(path); });
    if (recentFiles.empty())
      menu.addAction("No file has been opened yet")->setEnabled(false);
  });
  commands.bind("file.save-session", [this] { saveSession([] {}); });
  commands.bind("file.save-source", [this] { saveSource([] {}); });
  commands.bind("file.close", [this, &panels] {
    whenNothingIsLost([this, &panels] {
      panels.setPresenting(false);
      project_.close();
    });
  });
  commands.bind("file.quit", [this] { window_.close(); });
  connect(&project, &Project::opened, this, [this] {
    addRecentFile(project_.sessionPath().empty() ? project_.sourcePath() : project_.sessionPath());
  });
}

void FileCommands::open(const Path &path) {
  whenNothingIsLost([this, path] { project_.open(path); });
}

void FileCommands::whenNothingIsLost(const std::function<void()> &proceed) {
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
  connect(box, &QDialog::finished, this, [this, proceed, hasEdits](int choice) {
    const auto again = [this, proceed] { whenNothingIsLost(proceed); };
    if (choice == QMessageBox::Discard)
      proceed();
    else if (choice == QMessageBox::Save)
      hasEdits ? saveSource(again) : saveSession(again);
  });
  box->open();
}

void FileCommands::saveSession(const std::function<void()> &then) {
  const Path known = project_.sessionPath();
  askForFile(
      &window_, "Save the session", kSessionFilter,
      known.empty() ? project_.nameWithEnding(".irscope") : displayName(known),
      [this, then, known](const Path &chosen) {
        // The dialog cannot give back a name that is not UTF-8.
        const Path &path = displayName(chosen) == displayName(known) ? known : chosen;
        client::SavedSession saved;
        if (!notices_.attempt([&] { saved = project_.saveSession(path); }))
          return;
        if (saved.carriedNotes)
          notices_.post("notes",
                        qt(explain::notesCarriedOver(saved.carriedNotes, saved.movedNotes)), false);
        addRecentFile(path);
        emit project_.workspace.messageRequested(
            "Saved " + displayName(path) + ". " +
            qt(explain::contentsOf(explain::ExportKind::Session, project_.workspace.recording())));
        then();
      });
}

void FileCommands::saveSource(const std::function<void()> &then) {
  const auto save = [this, then](const Path &path) {
    if (!notices_.attempt([&] { project_.saveSource(path); }))
      return;
    notices_.dismiss("disk");
    then();
  };
  const Path path = project_.sourcePath();
  if (path.empty())
    askForFile(&window_, "Save the source", "MLIR (*.mlir)", project_.nameWithEnding(".mlir"),
               save);
  else if (!project_.hasUnsavedSource())
    then();
  else if (project_.differsOnDisk())
    confirm(&window_, project_.name() + " has changed on disk. Saving drops that change.",
            "Overwrite", [save, path] { save(path); });
  else
    save(path);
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
