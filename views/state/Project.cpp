#include "views/state/Project.h"

#include "client/Folders.h"
#include "client/TextFiles.h"
#include "client/Worker.h"
#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "lessons/Staging.h"
#include "support/Text.h"
#include "trace/Printer.h"
#include "views/state/Steerer.h"
#include "views/state/Suggester.h"

#include "support/Strings.h"
#include <QScopedValueRollback>

namespace irscope::views {
namespace {

using client::displayName;

/// An editor that saves by renaming leaves the path without a file for a moment.
constexpr int kSaveSettleMilliseconds = 150;

constexpr int kTypingMilliseconds = 400;
constexpr int kPollMilliseconds = 20;
/// A run that is slower or larger is recorded again only when the user asks.
constexpr int kQuickMilliseconds = 1500;
constexpr uint32_t kQuickOps = 20'000;
constexpr auto kOpen = "open";
constexpr auto kCheckDisk = "check the disk";
constexpr auto kReadRest = "read the rest";
constexpr auto kFork = "fork";
constexpr auto kTyping = "the typing";

constexpr auto kScratch = R"(// Type here. The passes run whenever you pause.
func.func @f(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %u = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %u : tensor<4xi32>
}
)";

struct Loaded {
  std::shared_ptr<Document> session;
  std::string text;
  QString error;
  std::vector<Path> runs;
  Path run; ///< The one of them that was read.
  /// The bytes that `text` was decoded from, if they are others.
  std::optional<std::string> file;
};

Loaded load(const Path &path, uint32_t maxMegabytes) {
  try {
    if (std::vector<Path> runs = client::sessionsIn(path); !runs.empty()) {
      // A compiler may begin with runs that change nothing.
      Loaded first;
      for (const Path &run : runs) {
        first = load(run, maxMegabytes);
        first.run = run;
        if (first.session && first.session->recording.trace.stepCount() > 0)
          break;
      }
      first.runs = std::move(runs);
      return first;
    }
    std::string bytes = client::readInput(path, maxMegabytes);
    if (session::looksLikeSession(bytes) || path.extension() == ".irscope")
      return {Document::open(std::move(bytes))};
    std::string text = client::decodeText(bytes);
    std::optional<std::string> file =
        text == bytes ? std::nullopt : std::optional(std::move(bytes));
    return {.text = std::move(text), .file = std::move(file)};
  } catch (const session::FormatError &error) {
    return {.error = displayName(path) + ": " + error.what()};
  } catch (const std::exception &error) {
    return {.error = error.what()};
  }
}

WorkerError asInputError(const std::exception &error) { return {.message = error.what()}; }

} // namespace

Project::Project() : suggester(new Suggester(*this)), steerer(new Steerer(*this)) {
  dependencies_.onChanged = std::bind_front(&Project::noteChangeOf, this);
  request.origin.pipeline = input::presets().front().pipeline;
  connect(this, &Project::opened, this, [this] { hasOpened_ = true; });
  connect(&runner, &Runner::documentReplaced, this, &Project::leaveRun);
  connect(&workspace, &Workspace::noteOrphaned, this,
          [this](const std::shared_ptr<const Document> &run, const Note &note) {
            carryover_.addLateNote(run, note);
          });
  connect(&workspace, &Workspace::restWanted, this, [this](StepIndex step) {
    requestedStep_ = step;
    readRest();
  });
  connect(&workspace, &Workspace::annotationsEdited, this,
          [this](const QString &what, const Annotations &before) {
            const auto restoring = [this, run = workspace.document()](const Annotations &all) {
              return [this, run, all] { carryover_.restore(run, all); };
            };
            undoStack.add(what, restoring(before), restoring(workspace.annotations()));
          });
  connect(&runner, &Runner::completed, this, [this] {
    recordsSlowly_ = recordingClock_.isValid() && recordingClock_.hasExpired(kQuickMilliseconds);
    completeRun();
  });
  connect(&runner, &Runner::failed, this, &Project::setInputError);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this,
          [this] { QTimer::singleShot(kSaveSettleMilliseconds, this, &Project::checkDisk); });
}

void Project::startSource(const QString &name, const Path &sourcePath, const LazyText &source) {
  runner.abandon();
  tasks_.evict(kFork);
  if (isReadingRest())
    requestedStep_.reset();
  tasks_.evict(kReadRest);
  carryover_.clear();
  undoStack.clear();
  typing_.cancel();
  recordsSlowly_ = followsTyping_ = checksWhenComplete_ = false;
  dependencies_.watch({});
  listedPasses.clear();
  openedPath_.clear();
  checker.options = {};
  name_ = name;
  watch(sourcePath);
  sessionPath_.clear();
  runs_.clear();
  isOtherLanguage_ = false;
  lesson_.reset();
  stops_.clear();
  savedSource_ = source_ = source;
  sourceFile_.reset();
  scheduleEdits_.clear();
  notesOnDisk_.clear();
  workspace.worker.isTrusted &= !hasOpened_;
  workspace.open(std::make_shared<Document>());
  setInputError({});
  emit sourceReplaced();
}

void Project::open(const Path &path, const PickOffer &pick) {
  if (path.extension() == ".json") {
    openLesson(path);
    return;
  }
  const auto show = [this, path, pick](Loaded loaded) {
    if (!loaded.error.isEmpty()) {
      emit failedToOpen(loaded.error);
    } else if (loaded.session) {
      const bool hasPlace = requestedStep_.has_value();
      const Path named = std::ranges::count(runs_, path) ? openedPath_ : path;
      std::vector<Path> runs = std::ranges::count(runs_, path) ? runs_ : loaded.runs;
      takeSourceOf(loaded.session->recording.origin);
      workspace.open(std::move(loaded.session));
      if (!workspace.document()->stepsInFile)
        completeRun();
      else if (hasPlace)
        readRest();
      sessionPath_ = loaded.runs.empty() ? path : loaded.run;
      runs_ = std::move(runs);
      openedPath_ = named;
      noteSaved(sessionPath_, workspace.annotations().notes);
      emit opened();
      if (!hasPlace && workspace.document()->place && !lessons::isLesson(workspace.annotations()))
        goToSavedPlace();
      else if (!hasPlace)
        emit tourReady();
    } else {
      std::error_code absent;
      const bool isFile = path != "-" && !std::filesystem::is_directory(path, absent);
      if (hasOpened_)
        selection = {};
      choosePipelineFor(path);
      startSource(path == "-" ? "<stdin>" : displayName((path / "").parent_path().filename()),
                  isFile ? path : Path(), std::move(loaded.text));
      sourceFile_ = std::move(loaded.file);
      openedPath_ = path == "-" ? Path() : path;
      try {
        if (const auto offer = pick ? pick(source_) : std::nullopt)
          client::takeOffer(*offer, request);
      } catch (const client::UserError &error) {
        emit opened();
        setInputError(asInputError(error));
        return;
      }
      emit opened();
      rerun();
    }
  };
  tasks_.run(
      kOpen, [path, limit = workspace.worker.limits.inputMegabytes] { return load(path, limit); },
      show);
}

void Project::readRest() {
  const std::shared_ptr<Document> beginning = workspace.document();
  if (!beginning->stepsInFile || isReadingRest())
    return;
  const auto show = [this, beginning](const std::shared_ptr<Document> &whole) {
    if (workspace.document() == beginning) {
      const Target selection = workspace.selection();
      whole->recording.annotations = beginning->recording.annotations;
      workspace.open(whole);
      completeRun();
      workspace.select(selection);
    }
    emit readingChanged();
  };
  tasks_.run(
      kReadRest, [beginning] { return Document::read(*beginning->bytes); }, show,
      [this](const QString &message) {
        emit readingChanged();
        emit failedToOpen(name_ + ": " + message);
      });
  emit readingChanged();
}

bool Project::isReadingRest() const { return tasks_.isPending(kReadRest); }

void Project::goToSavedPlace() {
  const session::Place place = workspace.document()->place.value_or(session::Place());
  workspace.whenRead([this, place] {
    const Trace &trace = workspace.trace();
    workspace.stepTo(place.step);
    if (raw(place.op) <= trace.opCount() && raw(place.value) <= trace.valueCount())
      workspace.selectFor({.op = place.op, .value = place.value});
  });
}

void Project::openScratch(const QString &name, const std::string &text) {
  tasks_.evict(kOpen);
  choosePipelineFor({});
  selection = {};
  startSource(name, "", text.empty() ? kScratch : text);
  emit opened();
  rerun();
}

void Project::choosePipelineFor(const Path &path) {
  if (hasOpened_)
    request = {};
  std::error_code absent;
  if (const auto known = pipelines.find(std::filesystem::weakly_canonical(path, absent));
      known != pipelines.end() && (request.origin.pipeline.empty() ||
                                   request.origin.pipeline == input::presets().front().pipeline))
    request.origin.pipeline = known->second;
  if (request.origin.pipeline.empty())
    request.origin.pipeline = input::presets().front().pipeline;
}

QString Project::title() const {
  const Path path = documentPath();
  return lesson_ && sessionPath_.empty() ? qt(lesson_->lesson.title)
         : path.empty()                  ? name_
                                         : displayName((path / "").parent_path().filename());
}

Path Project::documentPath() const {
  return !sourcePath_.empty()                     ? sourcePath_
         : !runs_.empty() || sessionPath_.empty() ? openedPath_
                                                  : sessionPath_;
}

void Project::takeSourceOf(const Origin &origin) {
  startSource(displayName(Path(origin.inputName.empty() ? "input" : origin.inputName).filename()),
              "", origin.input);
  isOtherLanguage_ = origin.inputKind == InputKind::Source;
  request = client::requestLike(origin);
  selection = {};
}

void Project::continueWith(const std::shared_ptr<Document> &document) {
  const Origin &origin = document->recording.origin;
  const std::shared_ptr<Document> former = workspace.document();
  const StepIndex step = workspace.step();
  if (!isInput(origin.input)) {
    const QScopedValueRollback sameFile(hasOpened_, false);
    takeSourceOf(origin);
  }
  edit("the pipeline", [&] {
    request.origin.pipeline = origin.pipeline;
    request.origin.overrides = origin.overrides;
    for (const ScheduleFile &file : origin.schedules)
      if (const ScheduleFile *own = schedule(file.path);
          file.path == protocol::kSuggestedSchedule && (!own || *own != file))
        setSchedule(file.path, file.text);
  });
  replaceRun(document, former, step);
}

void Project::replaceRun(std::shared_ptr<Document> document,
                         const std::shared_ptr<Document> &former, StepIndex step) {
  runner.abandon();
  workspace.open(std::move(document));
  leaveRun(former, step);
  completeRun();
}

void Project::leaveRun(const std::shared_ptr<Document> &former, StepIndex step) {
  // A lesson's stops make claims, which an edit may have made false.
  Annotations &annotations = former->recording.annotations;
  if (!stops_.empty()) {
    annotations.title.clear();
    annotations.exercise = {};
  }
  for (const Note &stop : std::exchange(stops_, {}))
    std::erase(annotations.notes, stop);
  carryover_.takeFrom(former, step);
}

void Project::close() {
  tasks_.evict(kOpen);
  startSource("", "", "");
  emit opened();
}

void Project::openLesson(const Path &nameOrPath, bool isTrusted) {
  tasks_.evict(kOpen);
  try {
    const lessons::LessonFile file = lessons::loadLesson(nameOrPath);
    const auto show = [this, file](std::shared_ptr<Document> document) {
      const bool hasPlace = requestedStep_.has_value();
      startSource(qt(file.origin.inputName), "", file.origin.input);
      request = client::requestLike(file.origin);
      selection = {};
      lesson_ = file;
      openedPath_ = file.path;
      lessonSession_ = *document->bytes;
      workspace.open(std::move(document));
      completeRun();
      emit opened();
      if (!hasPlace)
        emit tourReady();
    };
    client::WorkerOptions worker = workspace.worker;
    worker.isTrusted = isTrusted || (worker.isTrusted && !hasOpened_);
    tasks_.onNotTrusted =
        workspace.askingForTrust([this, nameOrPath] { openLesson(nameOrPath, true); });
    tasks_.run(
        kOpen,
        [file, worker](const client::Task &task) {
          return Document::read(lessons::lessonSession(file, worker, task.stop));
        },
        show, [this](const QString &message) { emit failedToOpen(message); });
  } catch (const std::runtime_error &error) {
    emit failedToOpen(error.what());
  }
}

client::RecordRequest Project::nextRequest() const {
  client::RecordRequest next = request;
  next.origin.inputName = name_.toStdString();
  const std::string_view usual = input::presets().front().pipeline;
  if (next.origin.pipeline.empty())
    next.origin.pipeline = usual;
  client::takeInput(source_, selection, next.origin.pipeline != usual, next);
  if (isOtherLanguage_)
    next.origin.inputKind = InputKind::Source;
  return next;
}

QString Project::nameWithEnding(const QString &ending) const {
  return displayName(client::pathOf(name_).stem()).remove('<').remove('>') + ending;
}

bool Project::isInput(const std::string &text) const {
  try {
    return text == client::select(source_, selection);
  } catch (const client::UserError &) {
    return false;
  }
}

void Project::fork(const Origin &choices, From from) {
  tasks_.evict(kFork);
  try {
    client::RecordRequest next =
        from == From::Source ? nextRequest() : client::requestLike(workspace.recording().origin);
    next.origin.pipeline = choices.pipeline;
    next.origin.allowUnregisteredDialects = choices.allowUnregisteredDialects;
    if (from != From::Step) {
      emit forkRequested(next);
      return;
    }
    const auto withIr = [next, step = workspace.step()](const Recording &whole) {
      client::RecordRequest fromStep = next;
      fromStep.origin.input = printIr({whole.trace, step});
      fromStep.origin.inputKind = InputKind::Mlir;
      fromStep.origin.overrides.clear();
      fromStep.origin.inputName = concat("step-", step, ".mlir");
      return fromStep;
    };
    workspace.ask(tasks_, kFork, withIr,
                  [this](const client::RecordRequest &ready) { emit forkRequested(ready); });
  } catch (const client::UserError &error) {
    setInputError(asInputError(error));
  }
}

void Project::rerunWith(const std::string &pipeline, bool allowsUnregistered) {
  edit("the pipeline", [&] {
    request.origin.pipeline = pipeline;
    request.origin.allowUnregisteredDialects |= allowsUnregistered;
    selection.toDump = 0;
  });
  rerun();
}

void Project::rerunWith(const input::Offer &offer) {
  try {
    // Trust was given to another pipeline.
    workspace.worker.isTrusted = false;
    edit("the pipeline", [&] { client::takeOffer(offer, request); });
    rerunWith(offer.pipeline, false);
  } catch (const client::UserError &error) {
    setInputError(asInputError(error));
  }
}

void Project::edit(const QString &what, const std::function<void()> &change, UndoStack::Kind kind) {
  if (isEditing_) {
    change();
    return;
  }
  const auto state = [this] {
    return std::tuple(source_, request.origin.pipeline, request.origin.overrides,
                      request.origin.schedules, request.origin.allowUnregisteredDialects,
                      selection.part, selection.dump);
  };
  const auto restoring = [this](bool isTyping) {
    return [this, isTyping, source = source_, saved = request, part = selection] {
      // Trust was given to another pipeline.
      workspace.worker.isTrusted &=
          !saved.isPipelineFromFile || saved.origin.pipeline == request.origin.pipeline;
      request = saved;
      selection = part;
      if (std::exchange(source_, source) != source)
        emit sourceReplaced();
      emit sourceEdited();
      isTyping ? recordAfterTyping() : rerun();
    };
  };
  const auto before = state();
  const bool isTyping = what == kTyping;
  auto undo = restoring(isTyping);
  {
    const QScopedValueRollback editing(isEditing_, true);
    change();
  }
  if (state() != before)
    undoStack.add(what, std::move(undo), restoring(isTyping), kind);
}

void Project::recordAfterTyping() {
  if (recordsSlowly_ || workspace.trace().opCount() > kQuickOps || isOtherLanguage_ ||
      !client::hasWorker())
    return;
  typing_.start(kTypingMilliseconds, [this] {
    rerun();
    followsTyping_ = true;
  });
}

void Project::whenRecorded(const std::function<void()> &proceed) {
  typing_.flush();
  if (!followsTyping_ || (!runner.isRunning() && !carryover_.holdsNotes()))
    proceed();
  else
    QTimer::singleShot(
        kPollMilliseconds, this,
        [this, proceed, busy = std::make_shared<client::Busy>()] { whenRecorded(proceed); });
}

void Project::rerun() {
  if (!hasSource())
    return;
  typing_.cancel();
  followsTyping_ = false;
  recordingClock_.start();
  setInputError({});
  try {
    client::RecordRequest next = nextRequest();
    // A lesson's stops name the steps and ops of the run that they were checked on.
    if (isLessonAsWritten(next.origin))
      replaceRun(Document::read(lessonSession_), std::shared_ptr(workspace.document()),
                 workspace.step());
    else
      runner.record(std::move(next));
  } catch (const std::runtime_error &error) {
    setInputError(asInputError(error));
  }
}

void Project::completeRun() {
  const std::shared_ptr<Document> document = workspace.document();
  const Recording &recording = document->recording;
  const bool failed = recording.outcome && recording.outcome->status != Status::Ok;
  if (std::error_code absent; !sourcePath_.empty() && !request.isPipelineFromFile) {
    const Path file = std::filesystem::weakly_canonical(sourcePath_, absent);
    if (request.origin.pipeline == input::presets().front().pipeline)
      pipelines.erase(file);
    else
      pipelines[file] = request.origin.pipeline;
  }
  if (lesson_ && *document->bytes == lessonSession_)
    stops_ = document->savedAnnotations.notes;
  if (requestedStep_) {
    workspace.stepTo(*std::exchange(requestedStep_, std::nullopt));
  } else if (failed && (!recording.outcome->cancelled || workspace.step() == 0)) {
    workspace.stepTo(recording.trace.stepCount());
  } else if (recording.origin.inputKind == InputKind::Log) {
    workspace.stepTo(1);
  }
  watchDependencies();
  emit runCompleted();
  if (std::exchange(checksWhenComplete_, false) && recording.succeeded())
    checker.check();
  carryover_.applyToCurrentRun(!failed, stops_.size());
}

bool Project::isLessonAsWritten(const Origin &origin) const {
  return lesson_ && origin.overrides.empty() && origin.input == lesson_->origin.input &&
         origin.pipeline == lesson_->origin.pipeline;
}

void Project::runAnswer(std::string source, const std::string &pipeline) {
  if (source == source_ && pipeline == request.origin.pipeline)
    return;
  // A teacher who tries the exercise has the source in a file, which is not to be overwritten.
  watch({});
  savedSource_ = source;
  edit("the answer", [&] {
    request.origin.pipeline = pipeline;
    setSource(std::move(source));
  });
  rerun();
}

void Project::setSource(std::string text) {
  edit("the edit", [&] { source_ = std::move(text); });
  emit sourceReplaced();
  emit sourceEdited();
}

void Project::takeTyping(std::string text) {
  const bool isOneKey = std::abs(std::ssize(text) - std::ssize(source_.get())) == 1;
  edit(
      kTyping, [&] { source_ = std::move(text); },
      isOneKey ? UndoStack::Kind::Keystroke : UndoStack::Kind::Whole);
  emit sourceEdited();
  recordAfterTyping();
}

const ScheduleFile *Project::schedule(std::string_view path) const {
  const std::vector<ScheduleFile> &recorded = workspace.recording().origin.schedules;
  if (path.empty() && !recorded.empty())
    path = recorded.front().path;
  for (const std::vector<ScheduleFile> *files : {&request.origin.schedules, &recorded})
    if (const auto found = std::ranges::find(*files, path, &ScheduleFile::path);
        found != files->end())
      return &*found;
  return nullptr;
}

void Project::setSchedule(const std::string &path, std::string text, bool isTyping) {
  scheduleEdits_.remember(path, workspace.recording().origin.schedules);
  edit(
      isTyping ? kTyping : "the schedule",
      [&] {
        std::erase_if(request.origin.schedules,
                      [&](const ScheduleFile &file) { return file.path == path; });
        request.origin.schedules.push_back({path, std::move(text)});
      },
      isTyping ? UndoStack::Kind::Keystroke : UndoStack::Kind::Whole);
  emit sourceEdited();
  if (isTyping)
    recordAfterTyping();
}

bool Project::hasUnsavedSource() const {
  return source_ != savedSource_ ||
         std::ranges::any_of(request.origin.schedules, [this](const ScheduleFile &file) {
           return scheduleEdits_.isUnsaved(file);
         });
}

bool Project::hasUnsavedEditsOf(const Path &file) const {
  const ScheduleFile *held = schedule(file.native());
  return file == sourcePath_ ? source_ != savedSource_ : held && scheduleEdits_.isUnsaved(*held);
}

void Project::setInputError(std::optional<WorkerError> error) {
  inputError_ = std::move(error);
  emit inputErrorChanged();
}

bool Project::hasUnsavedSession() const {
  return workspace.document()->hasUnsavedEvaluation ||
         workspace.annotations() != workspace.document()->savedAnnotations;
}

bool Project::hasUnsavedNotes() const {
  return carryover_.holdsNotes() ||
         workspace.annotations().notes != workspace.document()->savedAnnotations.notes;
}

bool Project::differsOnDisk() const {
  const Loaded loaded = load(sourcePath_, workspace.worker.limits.inputMegabytes);
  return loaded.error.isEmpty() && loaded.text != savedSource_;
}

void Project::saveSource(const Path &path) {
  if (sourceFile_) {
    std::string bytes = client::encodeLike(*sourceFile_, source_);
    client::writeFile(path, bytes);
    sourceFile_ = std::move(bytes);
  } else {
    client::writeFile(path, source_);
  }
  savedSource_ = source_;
  watch(path);
  name_ = displayName(path.filename());
  emit sourceEdited();
  for (const ScheduleFile &file : request.origin.schedules)
    if (scheduleEdits_.isUnsaved(file)) {
      dependencies_.watch({});
      scheduleEdits_.save(file);
      watchDependencies();
      emit sourceEdited();
    }
}

std::function<bool(const Note &)> Project::notesOnDisk(const Path &path) const {
  const auto known = notesOnDisk_.find(std::filesystem::weakly_canonical(path));
  if (known == notesOnDisk_.end())
    return {};
  return [notes = known->second](const Note &note) { return std::ranges::count(notes, note) > 0; };
}

client::SavedSession Project::saveSession(const Path &path) {
  Document &document = *workspace.document();
  workspace.requireComplete();
  client::SavedSession saved = client::saveSession(
      path,
      session::withPlace(document.write(),
                         {workspace.step(), workspace.selectedOp(), workspace.selectedValue()}),
      notesOnDisk(path));
  // The session is all the file that this source has.
  if (sourcePath_.empty() && source_ == document.recording.origin.input)
    savedSource_ = source_;
  if (sourcePath_.empty() &&
      std::ranges::all_of(request.origin.schedules, [&](const ScheduleFile &file) {
        return !scheduleEdits_.isUnsaved(file) ||
               std::ranges::count(document.recording.origin.schedules, file) > 0;
      }))
    scheduleEdits_.clear();
  if (saved.annotations)
    workspace.annotate([&](Annotations &all) { all = *saved.annotations; });
  noteSaved(path, workspace.annotations().notes);
  document.hasUnsavedEvaluation = false;
  document.savedAnnotations = workspace.annotations();
  sessionPath_ = path;
  emit sourceEdited();
  return saved;
}

void Project::catchUpWith(const Path &file) {
  if (file == sourcePath_) {
    sourceFile_ = client::readFile(sourcePath_, workspace.worker.limits.inputMegabytes);
    savedSource_ = client::decodeText(*sourceFile_);
    setSource(savedSource_);
  }
  std::erase_if(request.origin.schedules,
                [&](const ScheduleFile &held) { return held.path == file; });
  rerun();
  checksWhenComplete_ = runner.isRunning();
}

void Project::watchDependencies() {
  std::vector<std::string> paths = workspace.worker.passPlugins;
  if (contains(workspace.worker.compiler, "/"))
    paths.push_back(workspace.worker.compiler);
  std::ranges::copy(workspace.worker.dialectPlugins, std::back_inserter(paths));
  // A session has its own schedules, whatever is on this disk.
  if (!sourcePath_.empty())
    std::ranges::transform(workspace.recording().origin.schedules, std::back_inserter(paths),
                           &ScheduleFile::path);
  dependencies_.watch(paths);
}

void Project::noteChangeOf(const Path &file) {
  checker.cancel();
  if (!workspace.evaluation().empty())
    workspace.setEvaluation({});
  emit changedOnDisk(file);
}

void Project::watch(const Path &sourcePath) {
  tasks_.evict(kCheckDisk);
  if (!watcher_.files().isEmpty())
    watcher_.removePaths(watcher_.files());
  sourcePath_ = sourcePath;
  if (!sourcePath_.empty())
    watcher_.addPath(displayName(sourcePath_));
}

void Project::checkDisk() {
  if (std::error_code absent; !std::filesystem::is_regular_file(sourcePath_, absent))
    return;
  watch(sourcePath_);
  tasks_.run(
      kCheckDisk,
      [path = sourcePath_, limit = workspace.worker.limits.inputMegabytes] {
        return load(path, limit);
      },
      [this](const Loaded &loaded) {
        if (loaded.error.isEmpty() && loaded.text != savedSource_)
          noteChangeOf(sourcePath_);
      });
}

} // namespace irscope::views
