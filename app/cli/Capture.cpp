#include "capture/Environment.h"
#include "cli/Command.h"
#include "client/Folders.h"
#include "support/Text.h"

#include <QCoreApplication>
#include <QTemporaryFile>

#include <csignal>
#include <cstring>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace irscope::cli {
namespace {

struct CaptureOptions : Options {
  void declare(CLI::App &command) override {
    command.add_option("-o,--output", output, "The folder for the sessions")->required();
    command.add_flag("--every-process", capturesEverywhere,
                     "For a program that loads MLIR only as it runs");
    command.add_option("COMMAND", commandLine, "After --, the compiler and its arguments")
        ->required();
  }

  std::string output;
  bool capturesEverywhere = false;
  std::vector<std::string> commandLine;
};

namespace fs = std::filesystem;
using namespace irscope::capture;

/// As a shell gives them.
constexpr int kNotFound = 127;
constexpr int kNotRunnable = 126;

std::atomic<pid_t> child = 0;

std::string libraryNamed(const char *name) {
  std::error_code absent;
  const fs::path path = fs::canonical(
      client::pathOf(QCoreApplication::applicationDirPath()) / "../lib/irscope" / name, absent);
  if (absent)
    throw UserError("capturing needs irscope's recorder and MLIR 22. Install the package "
                    "irscope-recorder.");
  if (path.native().find_first_of(" :") != std::string::npos)
    throw UserError(concat("the dynamic linker cannot preload ", path.native(),
                           ", since its path has a space or a colon; install irscope elsewhere"));
  return path;
}

void prepareEnvironment(const fs::path &folder, bool everywhere, const QString &missed) {
  const std::string recorder = libraryNamed("libirscope-capture.so");
  const std::string first = everywhere ? recorder : libraryNamed("libirscope-launcher.so");
  const std::string_view others = std::getenv("LD_PRELOAD") ? std::getenv("LD_PRELOAD") : "";
  setenv("LD_PRELOAD", concat(others, others.empty() ? "" : ":", first).c_str(), 1);
  // ASan refuses to start unless it is the first library, lest another take malloc from it. These
  // take none.
  const std::string_view asan = std::getenv("ASAN_OPTIONS") ? std::getenv("ASAN_OPTIONS") : "";
  setenv("ASAN_OPTIONS", concat(asan, asan.empty() ? "" : ":", kAsanOption).c_str(), 1);
  setenv(kFolderVariable, fs::absolute(folder).c_str(), 1);
  setenv(kMissedVariable, qPrintable(missed), 1);
  if (!everywhere)
    setenv(kRecorderVariable, recorder.c_str(), 1);
}

/// Returns the status of `waitpid`.
int runToItsEnd(std::vector<std::string> command) {
  std::vector<char *> words;
  words.reserve(command.size() + 1);
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  // A signal from the terminal reaches the child by itself.
  struct sigaction forward{};
  forward.sa_sigaction = [](int number, siginfo_t *cause, void *) {
    if (child > 0 && cause->si_code != SI_KERNEL)
      kill(child, number);
  };
  forward.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
    if (std::signal(number, SIG_IGN) != SIG_IGN)
      sigaction(number, &forward, nullptr);
  pid_t started = 0;
  if (const int error = posix_spawnp(&started, words[0], nullptr, nullptr, words.data(), environ)) {
    warn(concat("cannot run ", command[0], ": ", std::strerror(error)));
    return W_EXITCODE(error == ENOENT ? kNotFound : kNotRunnable, 0);
  }
  child = started;
  int status = 0;
  waitpid(started, &status, 0);
  return status;
}

std::string whyNothing(const std::string &command, const QString &missed) {
  const QStringList fields = missed.section('\n', 0, 0).split('\t');
  const std::string log =
      "or run it with --mlir-print-ir-after-all and give the log to `irscope record`";
  const std::string routes =
      concat("Link irscope::recorder into it (other-compilers.md in the manual), ", log);
  if (fields.size() != 3)
    return concat("nothing was recorded: no process of ", command,
                  " ran passes in a shared MLIR 22. If it has MLIR, that is linked statically. ",
                  routes);
  const std::string subject = concat("nothing was recorded: ", fields[1].toStdString());
  if (fields[0] == kLoadedLater)
    return concat(subject, " loads ", fields[2].toStdString(),
                  " only as it runs. Capture it with --every-process");
  return concat(subject, " has ", fields[2].toStdString(), ", not the shared MLIR 22 that irscope ",
                "was built for. ", routes);
}

Exit captureRuns(const CaptureOptions &options) {
  const fs::path folder = options.output;
  std::error_code error;
  if (fs::create_directories(folder, error); error || access(folder.c_str(), W_OK | X_OK) != 0)
    throw UserError(concat("cannot write into ", options.output, ": ",
                           error ? error.message() : std::strerror(errno)));
  const size_t earlier = client::sessionsIn(folder).size();
  int status = 0;
  {
    QTemporaryFile missed;
    missed.open();
    prepareEnvironment(folder, options.capturesEverywhere, missed.fileName());
    status = runToItsEnd(options.commandLine);
    const size_t runs = client::sessionsIn(folder).size() - earlier;
    if (runs == 0 && child > 0)
      warn(whyNothing(options.commandLine[0], missed.readAll()));
    else if (runs > 0 && isatty(STDERR_FILENO))
      warn(concat("saved ", counted(runs, "run"), "; `irscope ", options.output, "` opens them"));
  }
  if (WIFSIGNALED(status)) {
    // The core that matters is the compiler's.
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    std::signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  return static_cast<Exit>(WEXITSTATUS(status));
}

} // namespace

Command captureCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand(
                       "capture", "Run a compiler as it is, and save each of its runs of passes"),
                   captureRuns);
}

} // namespace irscope::cli
