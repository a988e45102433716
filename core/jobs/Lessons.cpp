#include "jobs/Lessons.h"

#include "jobs/RecordJob.h"
#include "lessons/Tour.h"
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

std::string sessionOf(const Origin &origin) {
  RecordResult result = record({origin});
  if (result.exit > Exit::PipelineFailed)
    throw UserError(result.error ? result.error->text() : describeAbort(result.outcome));
  return std::move(result.session);
}

} // namespace

std::optional<std::string> LessonFile::recordedSession() const {
  try {
    std::string bytes = readFile(Path(path).replace_extension(".irscope"), kLargestMegabytes);
    const Origin recorded = session::readSession(bytes).origin;
    if (recorded.input == origin.input && recorded.pipeline == origin.pipeline)
      return bytes;
    return std::nullopt;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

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

std::string checkLesson(const LessonFile &file) {
  try {
    const std::string bytes = sessionOf(file.origin);
    const Recording recording = session::readSession(bytes);
    const Annotations tour = lessons::tourOf(file.lesson, recording);
    if (const lessons::Exercise &exercise = file.lesson.exercise; !exercise.text.empty()) {
      if (lessons::solves(exercise, recording))
        throw lessons::LessonError("the exercise is solved before any edit");
      if (!lessons::solves(exercise, session::readSession(
                                         sessionOf(lessons::solutionOf(exercise, file.origin)))))
        throw lessons::LessonError("the exercise's own solution does not reach its goal");
    }
    return session::withAnnotations(bytes, tour);
  } catch (const lessons::LessonError &error) {
    throw UserError(concat(file.path.native(), ": ", error.what()));
  }
}

} // namespace irscope::jobs
