#include "cli/Command.h"

#include "support/Text.h"

#include <iostream>

namespace irscope::cli {

CLI::Option *addCount(CLI::App &command, const char *name, uint32_t &value, const char *help) {
  return command.add_option(name, value, help)
      ->check(CLI::Range(1U, kNever - 1).description(""))
      ->type_name("N");
}

CLI::Option *addSeconds(CLI::App &command, const char *name, double &value, const char *help,
                        double least) {
  constexpr double kMost = 1e6;
  // CLI::Range would let "nan" through.
  const auto complaint = [least](const std::string &text) {
    const double seconds = std::strtod(text.c_str(), nullptr);
    return least <= seconds && seconds <= kMost ? "" : text + " is out of range for seconds";
  };
  return command.add_option(name, value, help)
      ->check(CLI::Validator(complaint, ""))
      ->capture_default_str()
      ->type_name("SECONDS");
}

void addWorkerOptions(CLI::App &command, client::WorkerOptions &worker) {
  command
      .add_option("--load-dialect-plugin", worker.dialectPlugins, "Load dialects from a library")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_option("--load-pass-plugin", worker.passPlugins, "Load passes from a library")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_option("--compiler", worker.compiler, "Take dialects and passes from this opt tool")
      ->type_name("PATH");
  command.add_flag("--trust", worker.isTrusted,
                   "Let a pipeline that came out of a file write files and start programs");
}

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void checkOutput(const std::string &path, std::initializer_list<std::string> inputs) {
  std::error_code absent;
  for (const std::string &input : inputs)
    if (std::filesystem::is_regular_file(path, absent) &&
        std::filesystem::equivalent(path, input, absent))
      throw UserError(concat("writing ", path, " would overwrite its input"));
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return shown;
}

void printLine(std::string_view text) { std::cout << printable(text) << '\n'; }

void warn(std::string_view text) { std::cerr << "irscope: " << printable(text) << '\n'; }

} // namespace irscope::cli
