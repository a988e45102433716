#pragma once

#include "client/Files.h"
#include "client/Worker.h"
#include "lessons/Lesson.h"

#include <stop_token>

namespace irscope::lessons {

/// A lesson with its input.
struct LessonFile {
  QString name;
  client::Path path;
  Lesson lesson;
  Origin origin;
  client::Path inputPath;
};

/// Those that come with irscope, in the order of the course.
std::vector<LessonFile> installedLessons();
/// By the name of an installed lesson, or by a path. Throws UserError.
LessonFile loadLesson(const client::Path &nameOrPath);

// These block, and throw UserError.

/// The lesson as a session, with its stops as notes and the runs of its pictures. It tests all that
/// the stops claim, and runs only what the session beside the lesson's file does not have.
std::string lessonSession(const LessonFile &file, const client::WorkerOptions &worker = {},
                          const std::stop_token &stop = {});
/// The same from a new recording, and it tries the exercise too.
std::string checkLesson(const LessonFile &file, const client::WorkerOptions &worker = {});
/// A session whose notes someone wrote, with the runs of their pictures added and its exercise
/// tried, so that it can be handed out.
std::string handoutOf(const std::string &session, const client::WorkerOptions &worker,
                      const std::stop_token &stop);

} // namespace irscope::lessons
