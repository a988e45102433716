#include "cli/Capturing.h"
#include "client/Folders.h"
#include "support/Text.h"

#include <csignal>
#include <cstring>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace irscope::cli {
namespace {

/// As a shell gives them.
constexpr int kNotFound = 127;
constexpr int kNotRunnable = 126;

std::atomic<pid_t> child = 0;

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

Exit captureRuns(const CapturingOptions &options) {
  int status = 0;
  {
    const Capturing capturing(options.loadsLate);
    capturing.saveInto(options.output);
    const size_t earlier = client::sessionsIn(options.output).size();
    const std::string_view others = std::getenv("LD_PRELOAD") ? std::getenv("LD_PRELOAD") : "";
    setenv("LD_PRELOAD", concat(others, others.empty() ? "" : ":", capturing.libraries()).c_str(),
           1);
    status = runToItsEnd(options.commandLine);
    const size_t runs = client::sessionsIn(options.output).size() - earlier;
    if (runs == 0 && child > 0)
      warn(capturing.whyNothing(options.commandLine[0]));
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
