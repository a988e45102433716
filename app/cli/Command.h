#pragma once

#include "cli/Exit.h"
#include "client/Worker.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>

namespace irscope::cli {

using client::UserError;

/// What a command takes. Each command has a struct of its own that derives from this.
struct Options {
  virtual ~Options() = default;
  /// Adds the options to `command`, which then parses into this object.
  virtual void declare(CLI::App &command) = 0;
  /// May take words out before they are parsed.
  virtual void takeOwnWords(const CLI::App & /*command*/, std::vector<std::string> & /*words*/) {}
  /// After parsing. Throws CLI::ValidationError.
  virtual void complete() {}
};

using MakeApplication = std::unique_ptr<QCoreApplication>(int &count, char **words);

struct Command {
  CLI::App *syntax = nullptr; ///< Null if this program lacks the command.
  std::shared_ptr<Options> options;
  /// Throws UserError for what makes the exit code 2.
  std::function<Exit()> run;
  /// Set if it paints.
  MakeApplication *painting = nullptr;
};

template <class Own>
Command commandOf(CLI::App &syntax, Exit (*run)(const Own &), MakeApplication *painting = nullptr) {
  const auto options = std::make_shared<Own>();
  options->declare(syntax);
  return {&syntax, options, [options, run] { return run(*options); }, painting};
}

// Each adds its subcommand to `program`. The window's options are those of `program` itself.
#define IRSCOPE_COMMAND(name) Command name(CLI::App &program);
#include "cli/Commands.def"
#undef IRSCOPE_COMMAND

CLI::Option *addCount(CLI::App &command, const char *name, uint32_t &value, const char *help);
CLI::Option *addSeconds(CLI::App &command, const char *name, double &value, const char *help,
                        double least = 0);
/// The plugins, `--compiler` and `--trust`, for a command that runs MLIR.
void addWorkerOptions(CLI::App &command, client::WorkerOptions &worker);

bool hasDisplay();

/// Refuses an output file that is one of `inputs`.
void checkOutput(const std::string &path, std::initializer_list<std::string> inputs);

/// Without the control characters that a session may hold, which must not reach the terminal.
std::string printable(std::string_view text);
/// A printable line, for people.
void printLine(std::string_view text);
void warn(std::string_view text);

} // namespace irscope::cli
