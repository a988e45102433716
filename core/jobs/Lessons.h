#pragma once

#include "jobs/Files.h"
#include "lessons/Lesson.h"

namespace irscope::jobs {

/// A lesson with its input.
struct LessonFile {
  QString name;
  Path path;
  lessons::Lesson lesson;
  Origin origin;
  Path inputPath;

  /// The session that was recorded for it when it was installed, if it still matches.
  [[nodiscard]] std::optional<std::string> recordedSession() const;
};

/// Those that come with irscope, in the order of the course.
std::vector<LessonFile> installedLessons();
/// By the name of an installed lesson, or by a path. Throws UserError.
LessonFile loadLesson(const Path &nameOrPath);

/// Records the lesson and its solution, and tests all that it claims. Returns the session, with the
/// tour as its notes. Throws UserError.
std::string checkLesson(const LessonFile &file);

} // namespace irscope::jobs
