#include "client/Profile.h"
#include "cli/Json.h"
#include "cli/Sessions.h"
#include "explain/passes/CompileTime.h"

namespace irscope::cli {
namespace {

struct ProfileOptions : QueryOptions {
  void declare(CLI::App &command) override {
    QueryOptions::declare(command);
    command.add_option("--trace", trace, "Also write a trace for Perfetto")->type_name("OUT.json");
    addWorkerOptions(command, worker);
  }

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

Exit profile(const ProfileOptions &options) {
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
  return commandOf(*program.add_subcommand("profile", "Time each pass and pattern"), profile);
}

} // namespace irscope::cli
