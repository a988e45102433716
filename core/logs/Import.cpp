#include "logs/Import.h"

#include "explain/passes/Logs.h"
#include "logs/LogState.h"
#include "logs/OpScanner.h"
#include "session/Writer.h"

namespace irscope::logs {

void importLog(std::string_view log, Definitions &definitions, DumpParser *parser,
               const DumpSteps::Sink &sink) {
  using Tree = std::unique_ptr<DumpOp>;
  OpScanner scanner(definitions);
  DumpSteps steps(definitions, parser ? std::get<Tree>(parser->parse({}, 0)) : scanner.scan({}),
                  sink);
  const std::vector<Dump> dumps = dumpsOrWholeOf(log);
  const std::vector<DumpCause> causes = causesOf(dumps);
  bool wasScanned = false;
  for (uint32_t index = 0; index < dumps.size(); ++index) {
    const Dump &dump = dumps[index];
    Tree tree;
    if (parser && !dump.lines.empty()) {
      auto parsed = parser->parse(dump.lines, index + 1);
      const auto *error = std::get_if<DumpParser::Error>(&parsed);
      if (!error)
        tree = std::move(std::get<Tree>(parsed));
      else if (!wasScanned)
        steps.addDiagnostic({0, Severity::Note, error->line, error->column,
                             definitions.string(explain::whyScanned(error->message))});
      wasScanned = error != nullptr;
    }
    if (!tree && !dump.lines.empty())
      tree = scanner.scan(dump.lines);
    if (dump.hasFailed)
      steps.addDiagnostic(
          {0, Severity::Error, 0, 0, definitions.string(explain::failureInLog(dump.pass))});
    const DumpCause &cause = causes[index];
    steps.add({definitions.string(cause.pass), definitions.string(cause.title), index, OpId::Root,
               PassId::None, parser ? parser->roleOf(cause.pass) : PassRole::Other},
              std::move(tree), dump.showsPart());
  }
}

std::string scannedSessionOf(const Origin &log) {
  std::string bytes;
  Origin origin = log;
  origin.recorderVersion = IRSCOPE_VERSION;
  session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
  PlainDefinitions definitions;
  importLog(origin.input, definitions, nullptr, [&](const Batch &rows) { writer.add(rows); });
  writer.finish({});
  return bytes;
}

} // namespace irscope::logs
