// `show` reads no more of a session than it prints from.

#include "cli/Commands.h"
#include "input/LogState.h"
#include "session/Excerpt.h"
#include "session/Reader.h"
#include "trace/Printer.h"
#include "trace/Text.h"

#include <iostream>

namespace irscope::cli {
namespace {

void showFunction(const Snapshot &ir, std::string_view name, StepIndex step) {
  std::vector<OpId> functions;
  for (const OpId op : ir.trace().opsBorn(0, ir.step()))
    if (ir.contains(op) && ir.is(op, FormFlag::Function) && ir.symbol(op) == name)
      functions.push_back(op);
  if (functions.empty())
    throw UserError(concat("there is no function @", name, " after step ", step));
  std::cout << printOps(ir, functions, {.hasResources = false});
}

void showFrom(const session::Stripped &session, const Arguments &arguments) {
  const std::string_view name =
      std::string_view(arguments.function).substr(arguments.function.starts_with('@') ? 1 : 0);
  const StepIndex wanted = arguments.step.value_or(kNever);
  if (const auto excerpt =
          name.empty() ? std::nullopt : session::readFunction(session, name, wanted)) {
    showFunction({excerpt->trace, excerpt->step}, name,
                 checkedStep(excerpt->sessionSteps, arguments.step));
    return;
  }
  const Recording recording = session::readSession(session, wanted);
  if (recording.trace.stepCount() < wanted)
    warnIfCutOff(arguments.file, recording);
  const Snapshot ir(recording.trace, checkedStep(recording.trace, arguments.step));
  if (!name.empty())
    showFunction(ir, name, ir.step());
  else if (recording.origin.inputKind == InputKind::Log)
    // A log's own text is the fact, and its structure only inferred.
    std::cout << input::textAfter(input::dumpsOf(recording.origin.input), ir.step());
  else
    std::cout << printIr(ir);
}

} // namespace

Exit show(const Arguments &arguments) {
  readSessionFile(arguments.file, arguments,
                  [&](const jobs::SessionFile &file) { showFrom(file.stripped, arguments); });
  return Exit::Success;
}

} // namespace irscope::cli
