#include "jobs/Lessons.h"

#include "cli/Commands.h"
#include "cli/Json.h"
#include "trace/Text.h"

namespace irscope::cli {

Exit lessons(const Arguments &arguments) {
  if (!arguments.lesson.empty()) {
    const jobs::LessonFile file = jobs::loadLesson(arguments.lesson);
    checkOutput(arguments.output, {file.path, file.inputPath});
    const std::string session = jobs::checkLesson(file);
    if (arguments.output.empty())
      printLine(concat(file.lesson.title, ": the claims of its ",
                       counted(file.lesson.stops.size(), "stop"), " hold."));
    else
      jobs::writeFile(arguments.output, session);
    return Exit::Success;
  }
  Json all = Json::array();
  for (const jobs::LessonFile &file : jobs::installedLessons()) {
    all.push_back({{"name", file.name.toStdString()},
                   {"title", file.lesson.title},
                   {"summary", file.lesson.summary}});
    if (!arguments.json)
      printLine(file.name.leftJustified(18).toStdString() + file.lesson.title);
  }
  if (arguments.json)
    printJson(all);
  return Exit::Success;
}

} // namespace irscope::cli
