#include "lessons/LessonFiles.h"

#include "client/Evaluate.h"
#include "client/TextFiles.h"
#include "explain/passes/Failure.h"
#include "lessons/Grading.h"
#include "lessons/Staging.h"
#include "lessons/Tour.h"
#include "session/EvaluationCodec.h"
#include "session/PlaybackCodec.h"
#include "session/Reader.h"
#include "support/Text.h"

#include <QCoreApplication>

#include <set>

namespace irscope::lessons {
namespace {

constexpr uint32_t kLargestMegabytes = 64;

LessonFile read(const client::Path &file) {
  // The number that orders installed lessons is not part of the name.
  const QString name = client::displayName(file.stem());
  const bool isNumbered = name.section('-', 0, 0).toInt() > 0;
  LessonFile loaded{isNumbered ? name.section('-', 1) : name, file};
  try {
    loaded.lesson = parseLesson(client::decodeText(client::readFile(file, kLargestMegabytes)));
  } catch (const LessonError &error) {
    throw client::UserError(concat(file.native(), ": ", error.what()));
  }
  loaded.inputPath = file.parent_path() / loaded.lesson.inputFile;
  loaded.origin = {loaded.lesson.inputFile,
                   client::decodeText(client::readFile(loaded.inputPath, kLargestMegabytes)),
                   loaded.lesson.pipeline};
  return loaded;
}

std::string recordLesson(const LessonFile &file, const client::WorkerOptions &worker,
                         const std::stop_token &stop) {
  client::RecordResult result =
      client::record(client::requestLike(file.origin), worker, {.stop = stop});
  client::requireNoDenial(result.outcome);
  if (result.wasAborted())
    throw client::UserError(explain::whyAborted(result));
  return std::move(result.session);
}

/// The session that was recorded for it when it was installed, if it still matches.
std::optional<std::string> recordedSession(const LessonFile &file) {
  try {
    std::string bytes =
        client::readFile(client::Path(file.path).replace_extension(".irscope"), kLargestMegabytes);
    const Origin recorded = session::readSession(bytes).origin;
    if (recorded.input == file.origin.input && recorded.pipeline == file.origin.pipeline)
      return bytes;
    return std::nullopt;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

/// A session, and the runs that are made of it.
class LessonBuilder {
public:
  LessonBuilder(std::string bytes, const client::WorkerOptions &worker, std::stop_token stop)
      : bytes_(std::move(bytes)), recording_(session::readSession(bytes_)),
        playbacks_(session::playbacksIn(bytes_, recording_.trace)),
        control_{.worker = worker, .stop = std::move(stop)} {}

  [[nodiscard]] const Recording &recording() const { return recording_; }

  std::shared_ptr<const Playback> play(const PlayRequest &request) {
    if (std::shared_ptr<const Playback> known = findPlayback(playbacks_, request))
      return known;
    return playbacks_.emplace_back(
        std::make_shared<Playback>(client::play(bytes_, request, {}, control_)));
  }

  void takeTourOf(const LessonFile &file) {
    try {
      recording_.annotations = tourOf(file.lesson, recording_,
                                      {[this](const PlayRequest &request) { return play(request); },
                                       [this] { return guiltyStep(); }});
    } catch (const std::runtime_error &error) {
      throw client::UserError(concat(file.path.native(), ": ", error.what()));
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
      check = client::checkSession(bytes_, {}, control_);
    return check->guilty;
  }

  std::string bytes_;
  Recording recording_;
  Playbacks playbacks_;

  client::EvaluateControl control_;
};

} // namespace

std::vector<LessonFile> installedLessons() {
  const client::Path folder =
      client::pathOf(QCoreApplication::applicationDirPath()) / "../share/irscope/lessons";
  std::error_code absent;
  std::vector<LessonFile> all;
  for (const client::Path &file :
       std::set<client::Path>(std::filesystem::directory_iterator(folder, absent), {}))
    if (file.extension() == ".json")
      all.push_back(read(file));
  return all;
}

LessonFile loadLesson(const client::Path &nameOrPath) {
  if (std::error_code absent; std::filesystem::is_regular_file(nameOrPath, absent))
    return read(nameOrPath);
  QStringList names;
  for (LessonFile &each : installedLessons()) {
    if (each.name == client::displayName(nameOrPath))
      return std::move(each);
    names << each.name;
  }
  throw client::UserError(concat("there is no lesson '", nameOrPath.native(),
                                 "'; there are: ", names.join(", ").toStdString()));
}

std::string lessonSession(const LessonFile &file, const client::WorkerOptions &worker,
                          const std::stop_token &stop) {
  std::optional<std::string> recorded = recordedSession(file);
  LessonBuilder builder(recorded ? std::move(*recorded) : recordLesson(file, worker, stop), worker,
                        stop);
  builder.takeTourOf(file);
  return builder.write();
}

std::string checkLesson(const LessonFile &file, const client::WorkerOptions &worker) {
  LessonBuilder builder(recordLesson(file, worker, {}), worker, {});
  builder.takeTourOf(file);
  try {
    if (Exercise exercise = builder.recording().annotations.exercise; !exercise.text.empty()) {
      exercise.solution = solutionOf(file.lesson, exercise.input);
      checkExercise(exercise, worker);
    }
  } catch (const std::runtime_error &error) {
    throw client::UserError(concat(file.path.native(), ": ", error.what()));
  }
  return builder.write();
}

std::string handoutOf(const std::string &session, const client::WorkerOptions &worker,
                      const std::stop_token &stop) {
  LessonBuilder builder(session, worker, stop);
  const Recording &recording = builder.recording();
  for (const Note &note : recording.annotations.notes)
    try {
      if (note.panel == kPicturePanel)
        for (const PlayRequest &request : runsOf(recording.trace, note).all())
          if (const auto run = builder.play(request); run->moments.empty())
            throw client::UserError(run->message);
    } catch (const client::UserError &error) {
      throw client::UserError(
          concat("the picture of the note '", note.title, "' cannot be made: ", error.what()));
    }
  if (!recording.annotations.exercise.text.empty())
    checkExercise(recording.annotations.exercise, worker, stop);
  return builder.write();
}

} // namespace irscope::lessons
