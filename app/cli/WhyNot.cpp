#include "client/WhyNot.h"
#include "cli/Json.h"
#include "cli/Sessions.h"
#include "support/Text.h"

namespace irscope::cli {
namespace {

struct WhyNotOptions : OpQueryOptions {
  void declare(CLI::App &command) override {
    OpQueryOptions::declare(command);
    command.add_option("--pass", pass, "A pass of the session's pipeline")
        ->required()
        ->type_name("NAME");
    addWorkerOptions(command, worker);
  }

  std::string pass;
};

Exit whyNot(const WhyNotOptions &options) {
  const Recording recording = load(options.file, options);
  const OpId op = opNamed(recording.trace, options.op);
  const explain::WhyNot answer = client::whyNot(recording, op, options.pass, options.worker);
  Json attempts = Json::array();
  std::string text = answer.explanation.text();
  for (const explain::Attempt &each : answer.attempts) {
    attempts.push_back({{"pattern", each.pattern},
                        {"reason", each.reason.text()},
                        {"source", nameOf(each.source)}});
    // The explanation is made of the first attempt's reason, unless that is in MLIR's own words.
    const bool addsReason =
        each.source == explain::Attempt::Source::Mlir ||
        (each.source == explain::Attempt::Source::Derived && &each != answer.attempts.data());
    if (addsReason || each.pattern != options.pass)
      text += concat("\n  ", each.pattern, " (", nameOf(each.source), ")",
                     addsReason ? ": " + each.reason.text() : "");
  }
  if (options.json)
    printJson({{"op", op},
               {"pass", options.pass},
               {"explanation", answer.explanation.text()},
               {"attempts", attempts}});
  else
    printLine(text);
  return Exit::Success;
}

} // namespace

Command whyNotCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand(
                       "why-not", "Tell what a pass tried on an op, and why each try failed"),
                   whyNot);
}

} // namespace irscope::cli
