#include "analysis/stepping/Overrides.h"
#include "cli/Sessions.h"
#include "cli/StopSignals.h"
#include "client/Overrides.h"
#include "explain/passes/Failure.h"
#include "explain/stepping/Overrides.h"
#include "session/Chunks.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::cli {
namespace {

struct ForkOptions : SessionOptions {
  void declare(CLI::App &command) override {
    SessionOptions::declare(command);
    command.add_option("-o,--output", output, "The session to write")->required();
    const auto addEach = [&](const char *name, auto &values, const char *type, const char *help) {
      command.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
    };
    addEach("--skip", skipped, "N", "Leave out the rewrite of this step");
    addEach("--flip", flipped, "N", "Turn the in-place decision of this step the other way");
    addEach("--skip-pattern", patterns, "NAME", "Leave out each step of this name");
    addEach("--skip-pass", passes, "NAME", "Leave out each run of this pass");
    addWorkerOptions(command, worker);
  }

  std::string output;
  std::vector<StepIndex> skipped;
  std::vector<StepIndex> flipped;
  std::vector<std::string> patterns;
  std::vector<std::string> passes;
};

Override skipOfEach(const Trace &trace, const std::string &name, bool isPass) {
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (isPass && passName(trace, step) == name)
      return analysis::everywhere(analysis::skipOfPass(trace, step));
    else if (!isPass && trace.text(trace.step(step).name) == name)
      if (const std::optional<Override> once = analysis::skipOf(trace, step))
        return analysis::everywhere(*once);
  throw UserError(concat("the session has no step ",
                         isPass ? "of a pass" : "that can be skipped and is", " named '", name,
                         "'; `irscope steps --json` has the names"));
}

std::vector<Override> overridesOf(const ForkOptions &options, const Trace &trace) {
  std::vector<Override> all;
  for (const StepIndex step : options.skipped) {
    const std::optional<Override> skip = analysis::skipOf(trace, checkedStep(trace, step));
    all.push_back(skip ? *skip : throw UserError(explain::whyNotSkipped(trace, step)));
    if (all.back().site.kind == StepKind::Pass)
      warn(concat("step ", step, " is no pattern's, so this run of ", all.back().site.pass,
                  " is left out whole"));
  }
  for (const StepIndex step : options.flipped) {
    const std::optional<Override> flip = analysis::flipOf(trace, checkedStep(trace, step));
    all.push_back(flip ? *flip : throw UserError(explain::whyNotFlipped(trace, step)));
  }
  for (const std::string &name : options.patterns)
    all.push_back(skipOfEach(trace, name, false));
  for (const std::string &name : options.passes)
    all.push_back(skipOfEach(trace, name, true));
  return all;
}

Exit forkSession(const ForkOptions &options) {
  const Recording recording = load(options.file, options);
  checkOutput(options.output, {options.file, recording.origin.inputName});
  client::checkWritable(options.output, session::fileHeader());
  const StopSignals stopSignals;
  const client::RecordResult result = client::fork(
      recording.origin, overridesOf(options, recording.trace), options.worker,
      {.onMessages = [](std::string_view messages) { std::cerr << printable(messages); },
       .stop = stopSignals.token()});
  if (result.wasAborted())
    warn(explain::describeAbort(result.outcome));
  saveSession(options.output, result.session);
  return result.wasAborted()                       ? Exit::Aborted
         : result.outcome.status == Status::Failed ? Exit::PipelineFailed
                                                   : Exit::Success;
}

} // namespace

Command forkCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand(
                       "fork", "Record the run again, with rewrites left out or decisions flipped"),
                   forkSession);
}

} // namespace irscope::cli
