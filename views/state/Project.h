#pragma once

#include "client/Debouncer.h"
#include "client/SessionFiles.h"
#include "input/PassList.h"
#include "lessons/LessonFiles.h"
#include "views/state/Carryover.h"
#include "views/state/Checker.h"
#include "views/state/DependencyWatcher.h"
#include "views/state/Runner.h"
#include "views/state/UndoStack.h"

#include "views/state/ScheduleEdits.h"
#include <QElapsedTimer>
#include <QFileSystemWatcher>

namespace irscope::views {

class Steerer;
class Suggester;

/// What the user has open: a source that can be edited and run again, and its latest recording.
class Project : public QObject {
  Q_OBJECT

public:
  Project();

  Workspace workspace;
  Runner runner{workspace};
  /// The pipeline of the next run. Its input is made from the source.
  client::RecordRequest request;
  client::Selection selection;
  Checker checker{workspace};
  Suggester *const suggester;
  Steerer *const steerer;
  /// Whether a change on disk has it record and check again, without asking.
  bool followsDisk = false;
  UndoStack undoStack;
  /// The pipeline that the user last chose for each file, by its absolute path.
  std::map<Path, std::string> pipelines;
  /// The passes of the pipeline's editor, with whether each is on. Those that are off are not in
  /// `request`.
  std::vector<std::pair<input::ListedPass, bool>> listedPasses;

  /// MLIR, a log, a session, a lesson's file, or a folder of sessions or of dumps.
  /// Picks one of the pipelines that a file's text offers, or none. It may throw UserError.
  using PickOffer = std::function<std::optional<input::Offer>(std::string_view)>;
  void open(const Path &path, const PickOffer &pick = {});
  /// Reads all steps of a session of which only the beginning was read, and keeps the place.
  void readRest();
  [[nodiscard]] bool isReadingRest() const;
  /// A source that has no file. With no text, it has a few lines to start from.
  void openScratch(const QString &name = "scratch.mlir", const std::string &text = {});
  void openLesson(const Path &nameOrPath, bool isTrusted = false);
  /// Makes another run of this source, such as a fork, the current one.
  void continueWith(const std::shared_ptr<Document> &document);
  /// Back to having nothing open.
  void close();
  /// Makes whatever `change` does to the source and the pipeline one step to undo.
  void edit(const QString &what, const std::function<void()> &change,
            UndoStack::Kind kind = UndoStack::Kind::Whole);
  /// Calls `proceed` once what was typed is recorded, and the notes have moved to that run.
  void whenRecorded(const std::function<void()> &proceed);
  /// Whether the last recording was started by typing, and not asked for.
  [[nodiscard]] bool followsTyping() const { return followsTyping_; }

  /// Records the source as it is now, and keeps the place, the notes and the breakpoints.
  void rerun();
  void rerunWith(const std::string &pipeline, bool allowsUnregistered);
  void rerunWith(const input::Offer &offer);
  enum class From : uint8_t { Source, Run, Step };
  /// Asks for a second run, with the pipeline and the dialect option of `choices`.
  void fork(const Origin &choices, From from);
  /// Whether this is the text that `rerun` would record.
  [[nodiscard]] bool isInput(const std::string &text) const;
  /// Where to go once the recording is complete.
  void goWhenComplete(StepIndex step) { requestedStep_ = step; }

  [[nodiscard]] bool hasSource() const { return !name_.isEmpty(); }
  [[nodiscard]] const QString &name() const { return name_; }
  /// The lesson's title, or the name of the file that is open.
  [[nodiscard]] QString title() const;
  /// The file or the folder that was opened or last saved; empty if there is none.
  [[nodiscard]] Path documentPath() const;
  /// A name to suggest for a file that is made from the source.
  [[nodiscard]] QString nameWithEnding(const QString &ending) const;
  /// Empty for a source that came from a session or a lesson.
  [[nodiscard]] const Path &sourcePath() const { return sourcePath_; }
  [[nodiscard]] const Path &sessionPath() const { return sessionPath_; }
  /// The sessions of the folder that was opened, while one of them is.
  [[nodiscard]] const std::vector<Path> &runs() const { return runs_; }
  [[nodiscard]] const std::string &source() const { return source_; }
  void setSource(std::string text);
  /// For the editor, which has the text already. It is recorded after a pause, if that is quick.
  void takeTyping(std::string text);
  /// The schedule file of the next run at `path`, or with no path, the first. Null if there is
  /// none.
  [[nodiscard]] const ScheduleFile *schedule(std::string_view path) const;
  void setSchedule(const std::string &path, std::string text, bool isTyping = false);
  /// The source, or a schedule.
  [[nodiscard]] bool hasUnsavedSource() const;
  [[nodiscard]] bool hasUnsavedEditsOf(const Path &file) const;
  /// Notes, breakpoints, or the results of runs.
  [[nodiscard]] bool hasUnsavedSession() const;
  [[nodiscard]] bool hasUnsavedNotes() const;
  /// Whether something else has written the source's file since it was read or saved.
  [[nodiscard]] bool differsOnDisk() const;
  [[nodiscard]] const std::optional<lessons::LessonFile> &lesson() const { return lesson_; }
  /// Runs a student's answer to an exercise, which is kept elsewhere and so needs no saving.
  void runAnswer(std::string source, const std::string &pipeline);
  /// Why the source could not be recorded.
  [[nodiscard]] const std::optional<WorkerError> &inputError() const { return inputError_; }

  /// Accepts the notes that this window read from that file or saved in it. A save may drop those.
  [[nodiscard]] std::function<bool(const Note &)> notesOnDisk(const Path &path) const;
  void noteSaved(const Path &path, std::vector<Note> notes) {
    notesOnDisk_[std::filesystem::weakly_canonical(path)] = std::move(notes);
  }

  // These throw client::UserError.
  void saveSource(const Path &path);
  /// Notes that someone else has saved in the file meanwhile are kept, and appear here too.
  client::SavedSession saveSession(const Path &path);
  /// Records and checks with the files as they are on disk. `file` is the one that has changed.
  void catchUpWith(const Path &file);

signals:
  void opened();
  void readingChanged();
  /// A complete run has become the current one.
  void runCompleted();
  void forkRequested(const irscope::client::RecordRequest &request);
  /// A session or a lesson with notes has opened.
  void tourReady();
  void sourceReplaced();
  void sourceEdited();
  /// The source, a schedule or a plugin.
  void changedOnDisk(const irscope::client::Path &file);
  void inputErrorChanged();
  void failedToOpen(const QString &message);

private:
  void startSource(const QString &name, const Path &sourcePath, const LazyText &source);
  /// What `rerun` would record. Throws client::UserError.
  [[nodiscard]] client::RecordRequest nextRequest() const;
  /// Shows a complete run in place of `former`, which was at `step`.
  void replaceRun(std::shared_ptr<Document> document, const std::shared_ptr<Document> &former,
                  StepIndex step);
  void leaveRun(const std::shared_ptr<Document> &former, StepIndex step);
  /// Takes the pipeline that `path` had, or else the default. The command line's holds for the
  /// first file.
  void choosePipelineFor(const Path &path);
  void recordAfterTyping();
  void goToSavedPlace();
  void takeSourceOf(const Origin &origin);
  void setInputError(std::optional<WorkerError> error);
  void completeRun();
  [[nodiscard]] bool isLessonAsWritten(const Origin &origin) const;
  void watch(const Path &sourcePath);
  void checkDisk();
  void watchDependencies();
  void noteChangeOf(const Path &file);

  QString name_;
  Path sourcePath_;
  Path sessionPath_;
  std::vector<Path> runs_;
  bool isOtherLanguage_ = false;
  std::optional<WorkerError> inputError_;
  LazyText source_;
  LazyText savedSource_;
  ScheduleEdits scheduleEdits_;
  /// The source's file as it was read or saved, where that is not `savedSource_` byte for byte.
  std::optional<std::string> sourceFile_;
  std::map<Path, std::vector<Note>> notesOnDisk_;
  std::optional<lessons::LessonFile> lesson_;
  /// The notes that the lesson put into the current run.
  std::vector<Note> stops_;
  /// The lesson's run as it was written, with its stops.
  std::string lessonSession_;
  std::optional<StepIndex> requestedStep_;
  Carryover carryover_{workspace};
  /// The selection and the trust that the command line gave hold for the first file only.
  bool hasOpened_ = false;
  Path openedPath_;
  bool isEditing_ = false;
  bool followsTyping_ = false;
  QElapsedTimer recordingClock_;
  bool recordsSlowly_ = false;
  client::Debouncer typing_;
  QFileSystemWatcher watcher_;
  DependencyWatcher dependencies_;
  bool checksWhenComplete_ = false;
  client::Tasks tasks_;
};

} // namespace irscope::views
