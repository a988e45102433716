#include "cli/Commands.h"

#include <QApplication>
#include <QScopeGuard>

#include <csignal>
#include <cstring>
#include <iostream>
#include <map>

namespace {

using namespace irscope;
using cli::Exit;

struct Command {
  Exit (*run)(const cli::Arguments &);
  bool paints = false;
};

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

/// Drops what Qt says about running with no desktop, which is normal for the commands.
void logMessage(QtMsgType /*type*/, const QMessageLogContext & /*context*/, const QString &text) {
  if (!text.contains("XDG_RUNTIME_DIR") && !text.startsWith("This plugin does not support"))
    cli::warn(text.toStdString());
}

Exit run(const cli::Arguments &arguments, char *program) {
  static const std::map<std::string_view, Command> kCommands = {
      {"capture", {cli::capture}},   {"record", {cli::record}},
      {"upgrade", {cli::upgrade}},   {"steps", {cli::steps}},
      {"show", {cli::show}},         {"aliases", {cli::aliases}},
      {"why", {cli::why}},           {"report", {cli::report}},
      {"memory", {cli::memory}},     {"compare", {cli::compare}},
      {"suggest", {cli::suggest}},   {"run", {cli::run}},
      {"check", {cli::check}},       {"lessons", {cli::lessons}},
      {"graph", {cli::graph, true}}, {"export", {cli::share, true}},
      {"reduce", {cli::reduce}},     {"why-not", {cli::whyNot}},
      {"", {cli::window, true}},
  };
  const Command &command = kCommands.at(arguments.command);
  const bool isWindow = arguments.command.empty();
  if (isWindow && !hasDisplay() && arguments.screenshot.empty())
    throw cli::UserError("there is no display to open a window on; `irscope --help` lists the "
                         "commands that need none");
  if (command.paints && (!isWindow || !hasDisplay()))
    qputenv("QT_QPA_PLATFORM", "offscreen");
  qInstallMessageHandler(logMessage);
  // Qt would otherwise take options such as -style for itself.
  int count = 1;
  std::array<char *, 2> words{program, nullptr};
  const auto application = command.paints ? std::make_unique<QApplication>(count, words.data())
                                          : std::make_unique<QCoreApplication>(count, words.data());
  QCoreApplication::setOrganizationName("irscope");
  QCoreApplication::setApplicationName("irscope");
  QCoreApplication::setApplicationVersion(IRSCOPE_VERSION);
  return command.run(arguments);
}

int parseAndRun(int count, char **words) {
  const auto parsed = cli::parseArguments(count, words);
  const int *code = std::get_if<int>(&parsed);
  return code ? *code : static_cast<int>(run(std::get<cli::Arguments>(parsed), words[0]));
}

} // namespace

int main(int count, char **words) {
  std::ios::sync_with_stdio(false);
  // A write past the file size limit then fails as one to a full disk does. A child would inherit
  // SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
  try {
    // The first write that fails throws, while errno still has its cause.
    std::cout.exceptions(std::ios::badbit);
    const auto quiet = qScopeGuard([] { std::cout.exceptions(std::ios::goodbit); });
    const int code = parseAndRun(count, words);
    std::cout.flush();
    return code;
  } catch (const std::ios::failure &) {
    cli::warn(std::string("cannot write to standard output: ") + std::strerror(errno));
    return static_cast<int>(Exit::BadInput);
  } catch (const std::bad_alloc &) {
    cli::warn("the system's memory limit was reached");
    return static_cast<int>(Exit::Aborted);
  } catch (const std::exception &error) {
    cli::warn(error.what());
    return static_cast<int>(Exit::BadInput);
  }
}
