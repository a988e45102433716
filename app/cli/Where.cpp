#include "cli/Json.h"
#include "cli/Sessions.h"
#include "client/Stacks.h"
#include "explain/passes/Stacks.h"
#include "support/Text.h"

#include <QFile>
#include <sys/mman.h>
#include <unistd.h>

namespace irscope::cli {
namespace {

struct WhereOptions : StepQueryOptions {
  void declare(CLI::App &command) override {
    StepQueryOptions::declare(command);
    command.add_option("--op", op, "The call that made this op: an id, or a value such as %alloc")
        ->excludes("--step")
        ->type_name("OP");
    addWorkerOptions(command, worker);
  }

  std::string op;
};

struct DebugOptions : SessionOptions {
  void declare(CLI::App &command) override {
    SessionOptions::declare(command);
    command.add_option("--step", step, "Stop where the rewrite of this step begins")
        ->required()
        ->type_name("N");
    command.add_option("--debugger", debugger, "gdb or lldb, or such as lldb-22")
        ->capture_default_str();
    addWorkerOptions(command, worker);
    command.footer("What follows -- goes to the debugger, whose commands run after that stop.");
  }

  void takeOwnWords(const CLI::App & /*command*/, std::vector<std::string> &words) override {
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      arguments.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
  }

  StepIndex step = 0;
  std::string debugger = "gdb";
  std::vector<std::string> arguments;
};

Exit where(const WhereOptions &options) {
  const Recording recording = load(options.file, options);
  const Trace &trace = recording.trace;
  const OpId op = options.op.empty() ? OpId::None : opNamed(trace, options.op);
  const StepIndex step = exists(op) ? trace.bornAt(op) : checkedStep(trace, options.step);
  const std::vector<StackFrame> frames =
      client::stackOf(recording, step, op, options.worker).frames;
  if (const std::string advice = explain::adviceOnDebugInformation(frames); !advice.empty())
    warn(advice);
  Json all = Json::array();
  for (const StackFrame &frame : frames)
    all.push_back({{"function", explain::nameOf(frame)},
                   {"file", frame.line ? Json(frame.file) : Json()},
                   {"line", frame.line ? Json(frame.line) : Json()},
                   {"module", frame.module}});
  if (options.json)
    printJson({{"step", step}, {"frames", all}});
  else
    printLine(trimmed(explain::textOf(frames)));
  return Exit::Success;
}

/// The debugger takes this process's place, and with it the terminal.
Exit debug(const DebugOptions &options) {
  if (!contains(options.debugger, "gdb") && !contains(options.debugger, "lldb"))
    throw UserError("--debugger takes gdb or lldb");
  const Recording recording = load(options.file, options);
  // A file in memory lasts as long as the debugger, and leaves nothing behind.
  const int request = memfd_create("request", 0);
  client::DebuggerCall call = client::debuggerCallFor(
      recording, checkedStep(recording.trace, options.step), options.worker, options.debugger,
      options.arguments, concat("/proc/", getpid(), "/fd/", request));
  QFile file;
  if (!file.open(request, QIODevice::WriteOnly) ||
      file.write(call.request.data(), std::ssize(call.request)) < 0 || !file.flush())
    throw UserError(concat("cannot hand the run to the debugger: ", std::strerror(errno)));
  std::vector<char *> words;
  words.reserve(call.words.size() + 1);
  for (std::string &word : call.words)
    words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  throw UserError(concat("cannot start ", options.debugger, ": ", std::strerror(errno)));
}

} // namespace

Command whereCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("where", "Print the C++ stack that made a step or an op"), where);
}

Command debugCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("debug", "Run the pipeline under gdb or lldb, and stop at a step"),
      debug);
}

} // namespace irscope::cli
