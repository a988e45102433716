#include "views/state/Project.h"

#include "input/Pipelines.h"
#include "input/SourceText.h"
#include "lessons/Tour.h"
#include "trace/Printer.h"
#include "trace/Text.h"

#include <QFileInfo>

namespace irscope::views {
namespace {

/// An editor that saves by renaming leaves the path without a file for a moment.
constexpr int kSaveSettleMilliseconds = 150;

struct Loaded {
  std::shared_ptr<Document> session;
  std::string text;
  QString error;
};

Loaded load(const QString &path, uint32_t maxMegabytes) {
  try {
    std::string bytes = jobs::readFile(path, maxMegabytes);
    if (session::looksLikeSession(bytes) || path.endsWith(".irscope"))
      return {Document::read(std::move(bytes))};
    return {nullptr, input::decoded(std::move(bytes))};
  } catch (const session::FormatError &error) {
    return {.error = path + ": " + error.what()};
  } catch (const std::exception &error) {
    return {.error = error.what()};
  }
}

} // namespace

Project::Project() {
  request.origin.pipeline = input::presets().front().pipeline;
  connect(&runner, &Runner::began, this, &Project::leave);
  connect(&workspace, &Workspace::noteOrphaned, this,
          [this](const std::shared_ptr<const Document> &run, const Note &note) {
            carryover_.follow(run, note);
          });
  connect(&runner, &Runner::completed, this, &Project::arrive);
  connect(&runner, &Runner::refused, this, &Project::setRefusal);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this,
          [this] { QTimer::singleShot(kSaveSettleMilliseconds, this, &Project::checkDisk); });
}

void Project::begin(const QString &name, const QString &sourcePath, std::string source) {
  runner.abandon();
  forking_.cancel();
  carryover_.clear();
  if (!sourcePath_.isEmpty())
    watcher_.removePath(sourcePath_);
  name_ = name;
  sourcePath_ = sourcePath;
  if (!sourcePath_.isEmpty())
    watcher_.addPath(sourcePath_);
  sessionPath_.clear();
  lesson_.reset();
  stops_.clear();
  savedSource_ = source_ = std::move(source);
  workspace.open(std::make_shared<Document>());
  setRefusal({});
  emit sourceReplaced();
}

void Project::open(const QString &path, uint32_t runLine) {
  if (path.endsWith(".json")) {
    openLesson(path);
    return;
  }
  const auto show = [this, path, runLine](Loaded loaded) {
    if (!loaded.error.isEmpty()) {
      emit failedToOpen(loaded.error);
    } else if (loaded.session) {
      const bool hasPlace = requestedStep_.has_value();
      takeSourceOf(loaded.session->recording.origin);
      workspace.open(std::move(loaded.session));
      arrive();
      sessionPath_ = path;
      emit opened();
      if (!hasPlace)
        emit tourReady();
    } else {
      const bool isFile = path != "-";
      if (std::exchange(hasOpened_, true))
        selection = {};
      if (lesson_ || request.origin.pipeline.empty())
        request.origin.pipeline = input::presets().front().pipeline;
      begin(isFile ? QFileInfo(path).fileName() : "<stdin>", isFile ? path : "",
            std::move(loaded.text));
      try {
        if (runLine)
          jobs::takeRunLine(source_, runLine, request.origin);
      } catch (const jobs::UserError &error) {
        emit opened();
        setRefusal(error.what());
        return;
      }
      emit opened();
      rerun();
    }
  };
  loading_.run([path, limit = request.limits.inputMegabytes] { return load(path, limit); }, show);
}

void Project::takeSourceOf(const Origin &origin) {
  begin(QFileInfo(qt(origin.inputName.empty() ? "input" : origin.inputName)).fileName(), "",
        origin.input);
  // Its plugins are not taken over: a session never makes code load.
  request.origin.pipeline = origin.pipeline;
  request.origin.allowUnregisteredDialects = origin.allowUnregisteredDialects;
  selection = {};
}

void Project::continueWith(const std::shared_ptr<Document> &document) {
  const Origin &origin = document->recording.origin;
  const std::shared_ptr<Document> former = workspace.document();
  const StepIndex step = workspace.step();
  if (!isInput(origin.input))
    takeSourceOf(origin);
  request.origin.pipeline = origin.pipeline;
  replaceRun(document, former, step);
}

void Project::replaceRun(std::shared_ptr<Document> document,
                         const std::shared_ptr<Document> &former, StepIndex step) {
  runner.abandon();
  workspace.open(std::move(document));
  leave(former, step);
  arrive();
}

void Project::leave(const std::shared_ptr<Document> &former, StepIndex step) {
  // A lesson's stops make claims, which an edit may have made false.
  for (const Note &stop : std::exchange(stops_, {}))
    std::erase(former->recording.annotations.notes, stop);
  carryover_.leave(former, step);
}

void Project::close() {
  loading_.cancel();
  begin("", "", "");
  emit opened();
}

void Project::openLesson(const QString &nameOrPath) {
  loading_.cancel();
  try {
    jobs::LessonFile file = jobs::loadLesson(nameOrPath);
    const std::optional<std::string> recorded = file.recordedSession();
    begin(qt(file.origin.inputName), "", file.origin.input);
    request.origin.pipeline = file.origin.pipeline;
    selection = {};
    lesson_ = std::move(file);
    emit opened();
    if (recorded) {
      workspace.open(Document::read(*recorded));
      arrive();
    } else {
      rerun();
    }
  } catch (const std::runtime_error &error) {
    emit failedToOpen(error.what());
  }
}

jobs::Request Project::nextRequest() const {
  jobs::Request next = request;
  next.origin.inputName = name_.toStdString();
  next.origin.input = jobs::select(source_, selection);
  if (next.origin.pipeline.empty())
    next.origin.pipeline = input::presets().front().pipeline;
  return next;
}

bool Project::isInput(const std::string &text) const {
  try {
    return text == jobs::select(source_, selection);
  } catch (const jobs::UserError &) {
    return false;
  }
}

void Project::fork(const Origin &choices, From from) {
  forking_.cancel();
  try {
    jobs::Request next = from == From::Source
                             ? nextRequest()
                             : jobs::requestLike(workspace.recording().origin, request);
    next.origin.pipeline = choices.pipeline;
    next.origin.allowUnregisteredDialects = choices.allowUnregisteredDialects;
    if (from != From::Step) {
      emit forkRequested(next);
      return;
    }
    const auto withIr = [next, step = workspace.step()](const Recording &whole) {
      jobs::Request fromStep = next;
      fromStep.origin.input = printIr({whole.trace, step});
      fromStep.origin.inputName = concat("step-", step, ".mlir");
      return fromStep;
    };
    workspace.ask(forking_, withIr,
                  [this](const jobs::Request &ready) { emit forkRequested(ready); });
  } catch (const jobs::UserError &error) {
    setRefusal(error.what());
  }
}

void Project::rerunWith(const std::string &pipeline, bool allowsUnregistered) {
  request.origin.pipeline = pipeline;
  request.origin.allowUnregisteredDialects |= allowsUnregistered;
  rerun();
}

void Project::rerun() {
  if (!hasSource())
    return;
  setRefusal({});
  try {
    jobs::Request next = nextRequest();
    if (std::optional<std::string> log = jobs::sessionOfLog(next.origin)) {
      replaceRun(Document::read(std::move(*log)), std::shared_ptr(workspace.document()),
                 workspace.step());
    } else {
      runner.record(std::move(next));
    }
  } catch (const std::runtime_error &error) {
    setRefusal(error.what());
  }
}

void Project::arrive() {
  const std::shared_ptr<Document> document = workspace.document();
  const Recording &recording = document->recording;
  const bool failed = recording.outcome && recording.outcome->status != Status::Ok;
  if (lesson_ && isLessonAsWritten()) {
    try {
      document->savedAnnotations = lessons::tourOf(lesson_->lesson, recording);
      stops_ = document->savedAnnotations.notes;
      workspace.annotate([&](Annotations &now) {
        now.title = document->savedAnnotations.title;
        if (std::ranges::search(now.notes, stops_).empty())
          now.notes.insert(now.notes.begin(), stops_.begin(), stops_.end());
      });
      emit tourReady();
    } catch (const lessons::LessonError &error) {
      emit failedToOpen(lesson_->path + ": " + error.what());
    }
  } else if (requestedStep_) {
    workspace.stepTo(*std::exchange(requestedStep_, std::nullopt));
  } else if (failed && (!recording.outcome->cancelled || workspace.step() == 0)) {
    workspace.stepTo(recording.trace.stepCount());
  } else if (recording.isLog()) {
    workspace.stepTo(1);
  }
  emit arrived();
  carryover_.arrive(!failed && stops_.empty(), stops_.size());
}

bool Project::isLessonAsWritten() const {
  const Origin &origin = workspace.recording().origin;
  return lesson_ && origin.input == lesson_->origin.input &&
         origin.pipeline == lesson_->origin.pipeline;
}

void Project::solveExercise() {
  if (!lesson_)
    return;
  try {
    Origin solution = lessons::solutionOf(lesson_->lesson.exercise, lesson_->origin);
    request.origin.pipeline = solution.pipeline;
    savedSource_ = solution.input;
    setSource(std::move(solution.input));
    rerun();
  } catch (const lessons::LessonError &error) {
    setRefusal(error.what());
  }
}

void Project::setSource(std::string text, bool fromEditor) {
  source_ = std::move(text);
  if (!fromEditor)
    emit sourceReplaced();
  emit sourceEdited();
}

void Project::setRefusal(const QString &messages) {
  refusal_ = messages.trimmed();
  emit refusalChanged();
}

bool Project::hasUnsavedAnnotations() const {
  return workspace.annotations() != workspace.document()->savedAnnotations;
}

bool Project::hasUnsavedNotes() const {
  return carryover_.holdsNotes() ||
         workspace.annotations().notes != workspace.document()->savedAnnotations.notes;
}

bool Project::differsOnDisk() const {
  const Loaded loaded = load(sourcePath_, request.limits.inputMegabytes);
  return loaded.error.isEmpty() && loaded.text != savedSource_;
}

void Project::saveSource(const QString &path) {
  jobs::writeFile(path, source_);
  savedSource_ = source_;
  sourcePath_ = path;
  name_ = QFileInfo(path).fileName();
  watcher_.addPath(path);
  emit sourceEdited();
}

void Project::saveSession(const QString &path) {
  Document &document = *workspace.document();
  workspace.requireComplete();
  jobs::writeFile(path, session::withAnnotations(document.bytes, workspace.annotations()));
  document.savedAnnotations = workspace.annotations();
  sessionPath_ = path;
  emit sourceEdited();
}

void Project::reloadSource() {
  savedSource_ = input::decoded(jobs::readFile(sourcePath_, request.limits.inputMegabytes));
  setSource(savedSource_);
  rerun();
}

void Project::checkDisk() {
  if (sourcePath_.isEmpty() || !QFileInfo::exists(sourcePath_))
    return;
  watcher_.addPath(sourcePath_);
  loading_.run(
      [path = sourcePath_, limit = request.limits.inputMegabytes] { return load(path, limit); },
      [this](const Loaded &loaded) {
        if (loaded.error.isEmpty() && loaded.text != savedSource_)
          emit changedOnDisk();
      });
}

} // namespace irscope::views
