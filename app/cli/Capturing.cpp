#include "cli/Capturing.h"

#include "capture/Environment.h"
#include "explain/passes/Routes.h"
#include "support/Strings.h"
#include "support/Text.h"
#include <unistd.h>

namespace irscope::cli {

void CapturingOptions::declare(CLI::App &command) {
  command.add_option("-o,--output", output, "The folder for the sessions")->required();
  command.add_flag("--every-process", loadsLate, "For a program that loads MLIR only as it runs");
  command.add_option("COMMAND", commandLine, "After --, the compiler and its arguments")
      ->required();
}

Capturing::Capturing(bool loadsLate) {
  using namespace capture;
  if (!folder_.isValid() || folder_.path().contains(' ') || folder_.path().contains(':'))
    throw UserError(
        "capturing needs a temporary folder with no space or colon in its path; set TMPDIR");
  for (const char *name : {kLauncher, kLateLoader, kRecorder})
    std::filesystem::create_symlink(client::preloadedLibrary(name), fileNamed(name));
  client::writeFile(fileNamed(kMissedFile), "");
  libraries_ =
      concat(fileNamed(kLauncher).native(), loadsLate ? ':' + fileNamed(kLateLoader).native() : "");
  // ASan refuses to start unless it is the first library, lest another take malloc from it. These
  // take none.
  const std::string_view asan = std::getenv("ASAN_OPTIONS") ? std::getenv("ASAN_OPTIONS") : "";
  setenv("ASAN_OPTIONS", concat(asan, asan.empty() ? "" : ":", kAsanOption).c_str(), 1);
}

void Capturing::saveInto(const client::Path &sessions) const {
  std::error_code error;
  if (std::filesystem::create_directories(sessions, error);
      error || access(sessions.c_str(), W_OK | X_OK) != 0)
    throw UserError(concat("cannot write into ", sessions.native(), ": ",
                           error ? error.message() : std::strerror(errno)));
  std::filesystem::remove(fileNamed(capture::kSessionsLink));
  std::filesystem::create_symlink(std::filesystem::absolute(sessions),
                                  fileNamed(capture::kSessionsLink));
}

std::string Capturing::whyNothing(const std::string &command) const {
  const std::string missed = client::readFile(fileNamed(capture::kMissedFile), 1024);
  const QStringList fields = client::qt(missed).section('\n', 0, 0).split('\t');
  return fields.size() == 3
             ? explain::whyNotCaptured(fields[1].toStdString(), fields[2].toStdString(),
                                       fields[0] == capture::kLoadedLater)
             : explain::whyNotCaptured(command, "", false);
}

} // namespace irscope::cli
