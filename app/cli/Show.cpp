// `show` reads no more of a session than it prints from.

#include "cli/Sessions.h"
#include "logs/LogState.h"
#include "session/Excerpt.h"
#include "session/Reader.h"
#include "support/Text.h"
#include "trace/Printer.h"

#include <iostream>

namespace irscope::cli {
namespace {

struct ShowOptions : SessionOptions {
  void declare(CLI::App &command) override {
    SessionOptions::declare(command);
    addStep(command, step);
    command.add_option("--function", function, "Print, and read, only this function");
  }

  std::optional<StepIndex> step;
  std::string function;
};

void showFunction(const Snapshot &ir, std::string_view name, StepIndex step) {
  std::vector<OpId> functions;
  for (const OpId op : ir.trace().opsBorn(0, ir.step()))
    if (ir.contains(op) && ir.is(op, FormFlag::Function) && ir.symbol(op) == name)
      functions.push_back(op);
  if (functions.empty())
    throw UserError(concat("there is no function @", name, " after step ", step));
  std::cout << printOps(ir, functions, {.hasResources = false});
}

void showFrom(const session::Stripped &session, const ShowOptions &options) {
  const std::string_view name =
      std::string_view(options.function).substr(options.function.starts_with('@') ? 1 : 0);
  const StepIndex wanted = options.step.value_or(kNever);
  if (const auto excerpt =
          name.empty() ? std::nullopt : session::readFunction(session, name, wanted)) {
    showFunction({excerpt->trace, excerpt->step}, name,
                 checkedStep(excerpt->sessionSteps, options.step));
    return;
  }
  const Recording recording = session::readSession(session, wanted);
  if (recording.trace.stepCount() < wanted)
    warnIfCutOff(options.file, recording);
  const Snapshot ir(recording.trace, checkedStep(recording.trace, options.step));
  if (!name.empty())
    showFunction(ir, name, ir.step());
  else if (recording.origin.inputKind == InputKind::Log)
    // A log's own text is the fact, and its structure only inferred.
    std::cout << logs::textAfter(logs::dumpsOrWholeOf(recording.origin.input), ir.step());
  else
    std::cout << printIr(ir);
}

Exit show(const ShowOptions &options) {
  readSessionFile(options.file, options,
                  [&](const client::SessionFile &file) { showFrom(file.stripped, options); });
  return Exit::Success;
}

} // namespace

Command showCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("show", "Print the IR after a step"), show);
}

} // namespace irscope::cli
