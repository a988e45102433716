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

std::string locationOf(const Trace &trace, OpId op, size_t most) {
  std::string whole;
  // What is left of each string that has been begun.
  std::vector<std::string_view> open{trace.text(trace.op(op).location)};
  for (size_t pieces = 0; !open.empty() && std::max(pieces, whole.size()) < most; ++pieces) {
    std::string_view &rest = open.back();
    uint32_t id = 0;
    if (rest.empty()) {
      open.pop_back();
    } else if (rest.starts_with(kLocationMark)) {
      rest = {
          std::from_chars(rest.data() + kLocationMark.size(), rest.data() + rest.size(), id).ptr,
          rest.data() + rest.size()};
      open.push_back(trace.text(StringId{id <= trace.stringCount() ? id : 0}));
    } else {
      const size_t size = rest[0] == '"' ? input::endOfString(rest, 0)
                                         : std::min(rest.find_first_of("\"#", 1), rest.size());
      whole += rest.substr(0, size);
      rest.remove_prefix(size);
    }
  }
  return std::ranges::all_of(open, &std::string_view::empty) ? whole : whole + "…";
}

std::vector<SourcePosition> sourcePositionsOf(const Trace &trace, OpId op) {
  constexpr size_t kMostRead = 1 << 14;
  const OpRow &row = trace.op(op);
  for (const OpId each : trace.opsBorn(0, 0))
    if (const OpRow &other = trace.op(each); !exists(trace.op(op).location) && row.line &&
                                             other.line == row.line && other.column == row.column)
      op = each;

  std::vector<SourcePosition> positions;
  // A position is written as "file":line:column.
  const std::string location = locationOf(trace, op, kMostRead);
  const std::string_view text = location;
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
