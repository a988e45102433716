#include "cli/Command.h"
#include "support/Text.h"

#include <QScopeGuard>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>

#include <unistd.h>

namespace {

using namespace irscope;
using cli::Exit;

constexpr const char *kFooter = R"(Passes may also be given as mlir-opt's flags:
  irscope model.mlir --one-shot-bufferize="bufferize-function-boundaries" --canonicalize

Exit codes: 0 success; 1 the pipeline failed; 2 bad usage or unreadable input; 3 a crash or a
limit; 4 the audit found a difference; 5 compare --fail-on-regression found one; 6 check found a
difference, or run met a fault; 7 run, check or bisect could not decide.)";

/// Drops what Qt says about running with no desktop, which is normal for the commands.
void logMessage(QtMsgType /*type*/, const QMessageLogContext & /*context*/, const QString &text) {
  if (!text.contains("XDG_RUNTIME_DIR") && !text.startsWith("This plugin does not support"))
    cli::warn(text.toStdString());
}

Exit run(const cli::Command &command, char *program) {
  if (command.painting && (command.syntax->get_parent() || !cli::hasDisplay()))
    qputenv("QT_QPA_PLATFORM", "offscreen");
  qInstallMessageHandler(logMessage);
  // Qt would otherwise take options such as -style for itself.
  int count = 1;
  std::array<char *, 2> words{program, nullptr};
  const auto application = command.painting
                               ? command.painting(count, words.data())
                               : std::make_unique<QCoreApplication>(count, words.data());
  QCoreApplication::setOrganizationName("irscope");
  QCoreApplication::setApplicationName("irscope");
  QCoreApplication::setApplicationVersion(IRSCOPE_VERSION);
  return command.run();
}

[[noreturn]] void leaveToWindowProgram(char **words) {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("irscope-window");
  execv(program.c_str(), words);
  throw cli::UserError(concat("cannot start ", program.native(), ": ", std::strerror(errno)));
}

int parseAndRun(int count, char **words) {
  CLI::App program("Visualizer and stepping debugger for MLIR.", "irscope");
  program.set_version_flag("--version", "irscope " IRSCOPE_VERSION);
  program.footer(kFooter);
  program.require_subcommand(0, 1);
  const std::vector<cli::Command> commands{
#define IRSCOPE_COMMAND(name) cli::name(program),
#include "cli/Commands.def"
#undef IRSCOPE_COMMAND
  };
  // The first is the window.
  const auto chosen = [&](const auto &isChosen) -> const cli::Command & {
    const auto found =
        std::ranges::find_if(commands.begin() + 1, commands.end(), isChosen, &cli::Command::syntax);
    return found == commands.end() ? commands.front() : *found;
  };
  std::vector<std::string> rest(words + 1, words + count);
  const cli::Command &named =
      chosen([&](CLI::App *each) { return each && !rest.empty() && each->check_name(rest[0]); });
  if (!named.syntax)
    leaveToWindowProgram(words);
  named.options->takeOwnWords(*named.syntax, rest);
  try {
    if (named.syntax == &program && rest.size() > 1 && !rest[0].starts_with('-') &&
        !CLI::ExistingPath(rest[0]).empty())
      throw CLI::ValidationError(concat("'", rest[0], "' is neither a command nor a file"));
    std::ranges::reverse(rest);
    program.parse(rest);
    if (named.syntax != chosen([](CLI::App *each) { return each && each->parsed(); }).syntax)
      throw CLI::ValidationError("a command must come before its options");
    named.options->complete();
  } catch (const CLI::ParseError &error) {
    return program.exit(error) ? static_cast<int>(Exit::BadInput) : 0;
  }

  return static_cast<int>(run(named, words[0]));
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
