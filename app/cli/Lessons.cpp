#include "lessons/LessonFiles.h"

#include "cli/Json.h"
#include "cli/Sessions.h"
#include "support/Text.h"

namespace irscope::cli {
namespace {

struct LessonOptions : Options {
  void declare(CLI::App &command) override {
    command.add_flag("--json", json, "Print JSON");
    auto *check =
        command.add_option("--check", lesson, "Record this lesson file and test its claims");
    command.add_option("-o,--output", output, "Save the checked lesson as a session")->needs(check);
    addWorkerOptions(command, worker);
  }

  bool json = false;
  std::string lesson;
  std::string output;
  client::WorkerOptions worker;
};

Exit listOrCheckLessons(const LessonOptions &options) {
  if (!options.lesson.empty()) {
    const lessons::LessonFile file = lessons::loadLesson(options.lesson);
    checkOutput(options.output, {file.path, file.inputPath});
    const std::string session = lessons::checkLesson(file, options.worker);
    if (options.output.empty())
      printLine(concat(file.lesson.title, ": the claims of its ",
                       counted(file.lesson.stops.size(), "stop"), " hold."));
    else
      saveSession(options.output, session, [&](const Note &note) {
        return std::ranges::count(file.lesson.stops, note.title, &lessons::Stop::title) > 0;
      });
    return Exit::Success;
  }
  Json all = Json::array();
  for (const lessons::LessonFile &file : lessons::installedLessons()) {
    all.push_back({{"name", file.name.toStdString()},
                   {"title", file.lesson.title},
                   {"summary", file.lesson.summary}});
    if (!options.json)
      printLine(file.name.leftJustified(18).toStdString() + file.lesson.title);
  }
  if (options.json)
    printJson(all);
  return Exit::Success;
}

} // namespace

Command lessonsCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("lessons", "List the lessons, or check one"),
                   listOrCheckLessons);
}

} // namespace irscope::cli
