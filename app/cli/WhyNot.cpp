#include "cli/Commands.h"
#include "cli/Json.h"
#include "jobs/WhyNotJob.h"
#include "trace/Text.h"

namespace irscope::cli {

Exit whyNot(const Arguments &arguments) {
  const Recording recording = loadRun(arguments.file, arguments);
  const OpId op = opNamed(recording.trace, arguments.second);
  const explain::WhyNot answer = jobs::whyNot(recording, op, arguments.pass, arguments.request);
  Json attempts = Json::array();
  std::string text = answer.explanation.text();
  for (const explain::Attempt &each : answer.attempts) {
    attempts.push_back({{"pattern", each.pattern},
                        {"reason", each.reason.text()},
                        {"source", nameOf(each.source)}});
    text += concat("\n  ", each.pattern, " (", nameOf(each.source), ")");
    if (each.source == explain::Attempt::Source::Mlir ||
        (each.source == explain::Attempt::Source::Derived && &each != answer.attempts.data()))
      text += concat(": ", each.reason.text());
  }
  if (arguments.json)
    printJson({{"op", op},
               {"pass", arguments.pass},
               {"explanation", answer.explanation.text()},
               {"attempts", attempts}});
  else
    printLine(text);
  return Exit::Success;
}

} // namespace irscope::cli
