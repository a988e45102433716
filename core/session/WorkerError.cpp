#include "session/WorkerError.h"

#include "session/Chunks.h"
#include "trace/Text.h"

#include <nlohmann/json.hpp>

namespace irscope::session {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerError::Diagnostic, file, line, column, severity, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerError, kind, message, diagnostics)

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

// CBOR, since messages quote names that need not be UTF-8.
std::string encode(const WorkerError &error) {
  std::string payload;
  nlohmann::json::to_cbor(error, payload);
  return frameChunk(ChunkType::WorkerError, payload);
}

WorkerError decodeWorkerError(std::string_view payload) {
  try {
    return nlohmann::json::from_cbor(payload).get<WorkerError>();
  } catch (const nlohmann::json::exception &) {
    throw FormatError("the worker sent an error that cannot be read");
  }
}

} // namespace irscope::session
