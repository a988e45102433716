#include "cli/PipelineOptions.h"
#include "cli/Sessions.h"
#include "input/RunLines.h"
#include "views/look/Appearance.h"
#include "views/state/CatalogLoader.h"
#include "views/window/MainWindow.h"
#include "window/Application.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>

namespace irscope::cli {
namespace {

struct WindowOptions : PipelineOptions {
  void declare(CLI::App &command) override {
    command.add_option(
        "FILE", file,
        "MLIR, a log of IR dumps, a session or a folder of them, to open in the window");
    command.add_option("--step", step, "Open at this step")->type_name("N");
    command.add_option("--lesson", lesson, "Open a lesson, by its name or its file")
        ->excludes("FILE");
    command.add_option("--size", size, "The window's size, as 1600x1000");
    command.add_option("--screenshot", screenshot, "Save the window once it has settled, and exit");
    command.add_option("--theme", theme, "The default follows the system")
        ->check(CLI::IsMember({"light", "dark"}));
    PipelineOptions::declare(command);
  }

  void complete() override {
    PipelineOptions::complete();
    if (flags.wantsTiming)
      warn("--mlir-timing prints nothing here; the overview has the compile time");
    if (!hasDisplay() && screenshot.empty())
      throw UserError("there is no display to open a window on; `irscope --help` lists the "
                      "commands that need none");
  }

  std::optional<StepIndex> step;
  std::string lesson;
  std::string size;
  std::string screenshot;
  std::string theme;
};

QSize sizeOf(const std::string &text) {
  constexpr int kLargestSide = 10'000;
  static const QRegularExpression kSize(R"(^(\d{3,5})x(\d{3,5})$)");
  const QRegularExpressionMatch match = kSize.match(client::qt(text));
  const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
  if (!match.hasMatch() || size.isEmpty() || std::max(size.width(), size.height()) > kLargestSide)
    throw UserError("--size takes a width and a height from 100 to 10000, as in 1600x1000");
  return size;
}

Exit takeScreenshot(views::MainWindow &window, const WindowOptions &options,
                    const QString &failure) {
  views::Project &project = window.project();
  window.waitUntilSettled();
  if (!failure.isEmpty())
    throw UserError(failure.toStdString());
  if (project.workspace.isOpen() && options.step) {
    project.workspace.stepTo(checkedStep(project.workspace.trace(), options.step));
    window.waitUntilSettled();
  }
  QBuffer png;
  window.grab().save(&png, "PNG");
  client::writeFile(options.screenshot, png.data().toStdString());
  if (!project.inputError())
    return Exit::Success;
  warn(project.inputError()->text());
  return Exit::BadInput;
}

Exit window(const WindowOptions &options) {
  using views::Appearance;
  const std::optional<QSize> size =
      options.size.empty() ? std::nullopt : std::optional(sizeOf(options.size));
  checkOutput(options.screenshot, {options.file, options.lesson});
  Appearance &appearance = Appearance::instance();
  views::MainWindow window(options.screenshot.empty());
  if (!options.theme.empty())
    appearance.set(options.theme == "dark" ? Appearance::Mode::Dark : Appearance::Mode::Light,
                   views::theme().zoom);
  if (size)
    window.resize(*size);
  window.show();

  views::Project &project = window.project();
  project.request = options.request;
  views::CatalogLoader::worker = project.workspace.worker = options.worker;
  project.selection = options.selection;
  if (options.step)
    project.goWhenComplete(*options.step);
  QString failure;
  QObject::connect(&project, &views::Project::failedToOpen, &window,
                   [&](const QString &message) { failure = message; });
  if (!options.lesson.empty()) {
    project.openLesson(options.lesson);
    if (!failure.isEmpty())
      throw UserError(failure.toStdString());
  } else if (!options.file.empty()) {
    project.open(options.file, [&](std::string_view text) { return options.offerIn(text); });
  }
  if (!options.screenshot.empty())
    return takeScreenshot(window, options, failure);
  QApplication::exec();
  return Exit::Success;
}

} // namespace

Command windowCommand(CLI::App &program) { return commandOf(program, window, paintingApplication); }

} // namespace irscope::cli
