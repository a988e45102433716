#include "jobs/Lessons.h"

#include "jobs/EvaluateJob.h"
#include "jobs/Grading.h"
#include "lessons/Staging.h"
#include "lessons/Tour.h"
#include "session/Evaluations.h"
#include "session/Playbacks.h"
#include "session/Reader.h"
#include "trace/Text.h"

#include <QCoreApplication>

#include <set>

namespace irscope::jobs {
namespace {

constexpr uint32_t kLargestMegabytes = 64;

LessonFile read(const Path &file) {
  // The number that orders installed lessons is not part of the name.
  const QString name = displayName(file.stem());
  const bool isNumbered = name.section('-', 0, 0).toInt() > 0;
  LessonFile loaded{isNumbered ? name.section('-', 1) : name, file};
  try {
    loaded.lesson = lessons::parseLesson(decodeText(readFile(file, kLargestMegabytes)));
  } catch (const lessons::LessonError &error) {
    throw UserError(concat(file.native(), ": ", error.what()));
  }
  loaded.inputPath = file.parent_path() / loaded.lesson.inputFile;
  loaded.origin = {loaded.lesson.inputFile,
                   decodeText(readFile(loaded.inputPath, kLargestMegabytes)),
                   loaded.lesson.pipeline};
  return loaded;
}

std::string recordLesson(const LessonFile &file, const Request &own, const std::stop_token &stop) {
  Request request = requestLike(file.origin, own);
  request.origin.allowUnregisteredDialects = own.origin.allowUnregisteredDialects;
  RecordResult result = record(request, {}, stop);
  if (result.exit > Exit::PipelineFailed)
    throw UserError(result.error ? result.error->text() : describeAbort(result.outcome));
  return std::move(result.session);
}

/// The session that was recorded for it when it was installed, if it still matches.
std::optional<std::string> recordedSession(const LessonFile &file) {
  try {
    std::string bytes = readFile(Path(file.path).replace_extension(".irscope"), kLargestMegabytes);
    const Origin recorded = session::readSession(bytes).origin;
    if (recorded.input == file.origin.input && recorded.pipeline == file.origin.pipeline)
      return bytes;
    return std::nullopt;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

/// A session, and the runs that are made of it.
class Rehearsal {
public:
  Rehearsal(std::string bytes, const Request &own, std::stop_token stop)
      : bytes_(std::move(bytes)), recording_(session::readSession(bytes_)),
        playbacks_(session::playbacksIn(bytes_, recording_.trace)),
        limits_{.dialectPlugins = own.origin.dialectPlugins}, control_{.stop = std::move(stop)} {}

  [[nodiscard]] const Recording &recording() const { return recording_; }

  std::shared_ptr<const Playback> play(const PlayRequest &request) {
    if (std::shared_ptr<const Playback> known = findPlayback(playbacks_, request))
      return known;
    return playbacks_.emplace_back(
        std::make_shared<Playback>(jobs::play(bytes_, request, limits_, control_)));
  }

  void takeTourOf(const LessonFile &file) {
    try {
      recording_.annotations =
          lessons::tourOf(file.lesson, recording_,
                          {[this](const PlayRequest &request) { return play(request); },
                           [this] { return guiltyStep(); }});
    } catch (const std::runtime_error &error) {
      throw UserError(concat(file.path.native(), ": ", error.what()));
    }
  }

  [[nodiscard]] std::string write() const {
    const std::string annotated = session::withAnnotations(bytes_, recording_.annotations);
    return session::withPlaybacks(session::withEvaluation(annotated, recording_.evaluation),
                                  playbacks_);
  }

private:
  std::optional<StepIndex> guiltyStep() {
    std::optional<CheckResult> &check = recording_.evaluation.check;
    if (!check)
      check = checkSession(bytes_, limits_, control_);
    return check->guilty;
  }

  std::string bytes_;
  Recording recording_;
  Playbacks playbacks_;
  EvaluationRequest limits_;
  EvaluateControl control_;
};

} // namespace

std::vector<LessonFile> installedLessons() {
  const Path folder = pathOf(QCoreApplication::applicationDirPath()) / "../share/irscope/lessons";
  std::error_code absent;
  std::vector<LessonFile> all;
  for (const Path &file : std::set<Path>(std::filesystem::directory_iterator(folder, absent), {}))
    if (file.extension() == ".json")
      all.push_back(read(file));
  return all;
}

LessonFile loadLesson(const Path &nameOrPath) {
  if (std::error_code absent; std::filesystem::is_regular_file(nameOrPath, absent))
    return read(nameOrPath);
  QStringList names;
  for (LessonFile &each : installedLessons()) {
    if (each.name == displayName(nameOrPath))
      return std::move(each);
    names << each.name;
  }
  throw UserError(concat("there is no lesson '", nameOrPath.native(),
                         "'; there are: ", names.join(", ").toStdString()));
}

std::string lessonSession(const LessonFile &file, const Request &own, const std::stop_token &stop) {
  std::optional<std::string> recorded = recordedSession(file);
  Rehearsal rehearsal(recorded ? std::move(*recorded) : recordLesson(file, own, stop), own, stop);
  rehearsal.takeTourOf(file);
  return rehearsal.write();
}

std::string checkLesson(const LessonFile &file) {
  Rehearsal rehearsal(recordLesson(file, {}, {}), {}, {});
  rehearsal.takeTourOf(file);
  try {
    if (Exercise exercise = rehearsal.recording().annotations.exercise; !exercise.text.empty()) {
      exercise.solution = lessons::solutionOf(file.lesson, exercise.input);
      checkExercise(exercise, {});
    }
  } catch (const std::runtime_error &error) {
    throw UserError(concat(file.path.native(), ": ", error.what()));
  }
  return rehearsal.write();
}

std::string handoutOf(const std::string &session, const Request &own, const std::stop_token &stop) {
  Rehearsal rehearsal(session, own, stop);
  const Recording &recording = rehearsal.recording();
  for (const Note &note : recording.annotations.notes)
    try {
      if (note.panel == lessons::kPicturePanel)
        for (const PlayRequest &request : lessons::runsOf(recording.trace, note).all())
          if (const auto run = rehearsal.play(request); run->moments.empty())
            throw UserError(run->message);
    } catch (const UserError &error) {
      throw UserError(
          concat("the picture of the note '", note.title, "' cannot be made: ", error.what()));
    }
  if (!recording.annotations.exercise.text.empty())
    checkExercise(recording.annotations.exercise, own, stop);
  return rehearsal.write();
}

} // namespace irscope::jobs
