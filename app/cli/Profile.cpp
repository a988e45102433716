#include "client/Profile.h"
#include "cli/Runs.h"
#include "explain/passes/CompileTime.h"
#include "explain/passes/RunTime.h"

namespace irscope::cli {
namespace {

struct ProfileOptions : EvaluationOptions {
  void declare(CLI::App &command) override {
    EvaluationOptions::declare(command);
    auto *run =
        command.add_flag("--run", runs, "Time the result as native code, by op of the input");
    command.add_option("--trace", trace, "Also write a trace for Perfetto")
        ->type_name("OUT.json")
        ->excludes(run);
    command.add_option("-O", optimization, "LLVM's level of optimization; 0, as in mlir-runner")
        ->check(CLI::Range(0, 3))
        ->type_name("N")
        ->needs(run);
    for (const char *name : {"--entry", "--arg", "--seed", "--timeout", "--max-memory-mb"})
      command.get_option(name)->needs(run);
  }

  bool runs = false;
  uint32_t optimization = 0;
  std::string trace;
};

/// In the Trace Event Format, whose times are microseconds.
Json traceOf(const CompileTime &time) {
  Json events = Json::array();
  for (const CompileTime::Span &span : time.spans)
    events.push_back({{"name", span.name},
                      {"cat", span.isPass ? "pass" : "pattern"},
                      {"ph", "X"},
                      {"ts", span.start * 1e6},
                      {"dur", span.seconds * 1e6},
                      {"pid", 1},
                      {"tid", 1}});
  return {{"traceEvents", events}};
}

Exit profileRun(const ProfileOptions &options) {
  const Session session = loadSession(options.file, options);
  const Trace &trace = session.recording.trace;
  if (!session.recording.succeeded())
    throw UserError("the run did not come to its end, so it has no result to time");
  const analysis::AttributedTime time =
      analysis::attribute(trace, client::runTimeOf({std::string_view(session.bytes.get()),
                                                    options.evaluation, options.optimization},
                                                   options.worker));
  if (!options.json) {
    printLine(explain::textOf(trace, time));
    return Exit::Success;
  }
  Json ops = Json::array();
  for (const auto [op, seconds] : time.ops)
    ops.push_back({{"op", op},
                   {"name", trace.opName(op)},
                   {"line", trace.op(op).line},
                   {"seconds", seconds}});
  printJson({{"seconds", time.whole.seconds},
             {"spread", time.whole.spread},
             {"copy_seconds", time.copySeconds},
             {"ops", ops}});
  return Exit::Success;
}

Exit profile(const ProfileOptions &options) {
  if (options.runs)
    return profileRun(options);
  const Recording recording = load(options.file, options);
  checkOutput(options.trace, {options.file, recording.origin.inputName});
  if (!options.trace.empty())
    client::checkWritable(options.trace, "{");
  const CompileTime time =
      client::compileTimeOf(recording.origin, recording.ending(), options.worker);
  if (!recording.origin.overrides.empty())
    warn("overrides need the recorder, so these times include its cost");
  if (!options.trace.empty())
    client::writeFile(options.trace, dumped(traceOf(time), -1));
  if (!options.json) {
    printLine(explain::textOf(time));
    return Exit::Success;
  }
  Json passes = Json::array();
  for (const CompileTime::Pass &pass : time.passes)
    passes.push_back({{"pass", pass.name}, {"seconds", pass.seconds}});
  Json patterns = Json::array();
  for (const CompileTime::Pattern &pattern : time.patterns)
    patterns.push_back({{"pass", pattern.pass},
                        {"name", pattern.name},
                        {"seconds", pattern.seconds},
                        {"attempts", pattern.attempts},
                        {"rewrites", pattern.rewrites}});
  printJson({{"seconds", time.seconds}, {"passes", passes}, {"patterns", patterns}});
  return Exit::Success;
}

} // namespace

Command profileCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("profile", "Time each pass and pattern, or the result as it runs"),
      profile);
}

} // namespace irscope::cli
