#include "jobs/Lessons.h"

#include "input/SourceText.h"
#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "lessons/Tour.h"
#include "session/Reader.h"
#include "trace/Text.h"

#include <QCoreApplication>
#include <QDir>

namespace irscope::jobs {
namespace {

constexpr uint32_t kLargestMegabytes = 64;

LessonFile read(const QFileInfo &file) {
  // The number that orders installed lessons is not part of the name.
  const QString name = file.completeBaseName();
  const bool isNumbered = name.section('-', 0, 0).toInt() > 0;
  LessonFile loaded{isNumbered ? name.section('-', 1) : name, file.filePath()};
  try {
    loaded.lesson =
        lessons::parseLesson(input::decoded(readFile(file.filePath(), kLargestMegabytes)));
  } catch (const lessons::LessonError &error) {
    throw UserError(concat(file.filePath().toStdString(), ": ", error.what()));
  }
  loaded.inputPath = file.dir().filePath(qt(loaded.lesson.inputFile));
  loaded.origin = {loaded.lesson.inputFile,
                   input::decoded(readFile(loaded.inputPath, kLargestMegabytes)),
                   loaded.lesson.pipeline};
  return loaded;
}

std::string record(const Origin &origin) {
  RecordJob job({origin});
  if (job.run() > Exit::PipelineFailed)
    throw UserError(job.complaint());
  return job.bytes();
}

} // namespace

std::optional<std::string> LessonFile::recordedSession() const {
  const QFileInfo file(path);
  try {
    std::string bytes =
        readFile(file.dir().filePath(file.completeBaseName() + ".irscope"), kLargestMegabytes);
    const Origin recorded = session::readSession(bytes).origin;
    if (recorded.input == origin.input && recorded.pipeline == origin.pipeline)
      return bytes;
    return std::nullopt;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

std::vector<LessonFile> installedLessons() {
  const QDir folder(QCoreApplication::applicationDirPath() + "/../share/irscope/lessons");
  std::vector<LessonFile> all;
  for (const QFileInfo &file : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Name))
    all.push_back(read(file));
  return all;
}

LessonFile loadLesson(const QString &nameOrPath) {
  if (QFileInfo(nameOrPath).isFile())
    return read(QFileInfo(nameOrPath));
  QStringList names;
  for (LessonFile &each : installedLessons()) {
    if (each.name == nameOrPath)
      return std::move(each);
    names << each.name;
  }
  throw UserError(concat("there is no lesson '", nameOrPath.toStdString(),
                         "'; there are: ", names.join(", ").toStdString()));
}

std::string checkLesson(const LessonFile &file) {
  try {
    const std::string bytes = record(file.origin);
    const Recording recording = session::readSession(bytes);
    const Annotations tour = lessons::tourOf(file.lesson, recording);
    if (const lessons::Exercise &exercise = file.lesson.exercise; !exercise.text.empty()) {
      if (lessons::solves(exercise, recording))
        throw lessons::LessonError("the exercise is solved before any edit");
      if (!lessons::solves(
              exercise, session::readSession(record(lessons::solutionOf(exercise, file.origin)))))
        throw lessons::LessonError("the exercise's own solution does not reach its goal");
    }
    return session::withAnnotations(bytes, tour);
  } catch (const lessons::LessonError &error) {
    throw UserError(concat(file.path.toStdString(), ": ", error.what()));
  }
}

} // namespace irscope::jobs
