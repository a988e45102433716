#include "analysis/provenance/Locations.h"

#include "input/Scanner.h"

#include <charconv>

namespace irscope::analysis {
namespace {

/// MLIR writes a quote, a backslash and all that is not ASCII as an escape.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at];
    if (byte == '\\' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ec == std::errc())
      at += 2;
    else if (byte == '\\' && at + 1 < text.size())
      byte = text[++at];
    plain += static_cast<char>(byte);
  }
  return plain;
}

} // namespace

std::vector<SourcePosition> sourcePositionsOf(const Trace &trace, OpId op) {
  const OpRow &row = trace.op(op);
  StringId location = row.location;
  for (const OpId each : trace.opsBorn(0, 0))
    if (const OpRow &other = trace.op(each);
        !exists(location) && row.line && other.line == row.line && other.column == row.column)
      location = other.location;
  std::vector<SourcePosition> positions;
  // A position is written as "file":line:column.
  const std::string_view text = trace.text(location);
  for (size_t at = 0; (at = text.find('"', at)) < text.size();) {
    const size_t end = input::endOfString(text, at);
    uint32_t line = 0;
    if (text.substr(end).starts_with(':') &&
        std::from_chars(text.data() + end + 1, text.data() + text.size(), line).ec == std::errc())
      positions.push_back({unescaped(text.substr(at + 1, end - at - 2)), line});
    at = end;
  }
  return positions;
}

} // namespace irscope::analysis
