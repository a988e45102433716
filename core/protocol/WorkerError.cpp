#include "protocol/WorkerError.h"

#include "support/Text.h"

namespace irscope::protocol {

std::string WorkerError::text() const {
  std::vector<std::string> lines;
  lines.reserve(diagnostics.size() + 1);
  for (const Diagnostic &each : diagnostics)
    lines.push_back(
        concat(each.line ? concat(each.file, ':', each.line, ':', each.column, ": ") : "",
               each.severity == Severity::Error     ? "error: "
               : each.severity == Severity::Warning ? "warning: "
                                                    : "note: ",
               each.message));
  if (!message.empty())
    lines.push_back(message);
  return joined(lines, "\n");
}

std::string WorkerError::firstLine() const {
  const std::string all = text();
  return capitalized(all.substr(0, all.find('\n')));
}

} // namespace irscope::protocol
