#include "cli/Commands.h"
#include "views/look/Appearance.h"
#include "views/window/MainWindow.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>

namespace irscope::cli {
namespace {

QSize sizeOf(const std::string &text) {
  constexpr int kLargestSide = 10'000;
  static const QRegularExpression kSize(R"(^(\d{3,5})x(\d{3,5})$)");
  const QRegularExpressionMatch match = kSize.match(jobs::qt(text));
  const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
  if (!match.hasMatch() || size.isEmpty() || std::max(size.width(), size.height()) > kLargestSide)
    throw UserError("--size takes a width and a height from 100 to 10000, as in 1600x1000");
  return size;
}

Exit takeScreenshot(views::MainWindow &window, const Arguments &arguments, const QString &failure) {
  views::Project &project = window.project();
  window.waitUntilSettled();
  if (!failure.isEmpty())
    throw UserError(failure.toStdString());
  if (project.workspace.isOpen() && arguments.step) {
    project.workspace.stepTo(checkedStep(project.workspace.trace(), arguments.step));
    window.waitUntilSettled();
  }
  QBuffer png;
  window.grab().save(&png, "PNG");
  jobs::writeFile(arguments.screenshot, png.data().toStdString());
  if (!project.inputError())
    return Exit::Success;
  warn(project.inputError()->text());
  return Exit::BadInput;
}

} // namespace

Exit window(const Arguments &arguments) {
  using views::Appearance;
  const std::optional<QSize> size =
      arguments.size.empty() ? std::nullopt : std::optional(sizeOf(arguments.size));
  checkOutput(arguments.screenshot, {arguments.file, arguments.lesson});
  Appearance &appearance = Appearance::instance();
  views::MainWindow window(arguments.screenshot.empty());
  if (!arguments.theme.empty())
    appearance.set(arguments.theme == "dark" ? Appearance::Mode::Dark : Appearance::Mode::Light,
                   views::theme().zoom);
  if (size)
    window.resize(*size);
  window.show();

  views::Project &project = window.project();
  project.request = arguments.request;
  project.selection = arguments.selection;
  if (arguments.step)
    project.goWhenComplete(*arguments.step);
  QString failure;
  QObject::connect(&project, &views::Project::failedToOpen, &window,
                   [&](const QString &message) { failure = message; });
  if (!arguments.lesson.empty()) {
    project.openLesson(arguments.lesson);
    if (!failure.isEmpty())
      throw UserError(failure.toStdString());
  } else if (!arguments.file.empty()) {
    project.open(arguments.file, arguments.runLine);
  }
  if (!arguments.screenshot.empty())
    return takeScreenshot(window, arguments, failure);
  QApplication::exec();
  return Exit::Success;
}

} // namespace irscope::cli
