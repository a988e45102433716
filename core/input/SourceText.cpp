#include "input/SourceText.h"

#include "input/Strings.h"
#include "trace/Text.h"

#include <algorithm>

namespace irscope::input {
namespace {

constexpr std::string_view kSplitMarker = "// -----";

/// Text that was captured from a terminal may have its colour codes.
void dropColours(std::string &text) {
  size_t kept = std::min(text.find("\x1b["), text.size());
  for (size_t at = kept; at < text.size(); ++at) {
    const size_t end = text[at] == '\x1b' && text[at + 1] == '['
                           ? text.find_first_not_of("0123456789;", at + 2)
                           : std::string::npos;
    if (end != std::string::npos && (text[end] == 'm' || text[end] == 'K'))
      at = end;
    else
      text[kept++] = text[at];
  }
  text.resize(kept);
}

std::string titleOf(std::string_view text, size_t number) {
  for (const std::string_view line : linesOf(text)) {
    const size_t at = line.find('@');
    if (at != std::string_view::npos && !trimmed(line).starts_with("//"))
      return concat("Part ", number, ": ", line.substr(at, line.find_first_of("( {", at) - at));
  }
  return concat("Part ", number);
}

/// A ruler or a heading that begins like the marker is only a comment: split there, it would leave
/// a part that cannot parse.
bool mayBeginPart(std::string_view restOfLine) {
  const std::string_view rest = trimmed(restOfLine);
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t("));
  const size_t dot = word.find('.');
  const bool isOpName =
      word == "module" || (dot != std::string_view::npos && dot + 1 < word.size());
  return rest.empty() || rest.starts_with("//") || rest.find_first_of("%#!") == 0 ||
         (isOpName && (std::islower(static_cast<unsigned char>(word[0])) || word[0] == '"'));
}

/// Where the string that opens at `at` closes, or else where its line ends.
size_t endOfString(std::string_view text, size_t at) {
  // A string may be a hundred megabytes of weights, which have no escapes.
  const size_t quote = std::min(text.find('"', ++at), text.size());
  const std::string_view body = text.substr(at, quote - at);
  if (body.find('\\') == std::string_view::npos)
    return at + std::min(body.find('\n'), body.size());
  for (; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
    at += text[at] == '\\' ? 1 : 0;
  return at;
}

} // namespace

bool isBytecode(std::string_view bytes) { return bytes.starts_with("ML\xEFR"); }

std::string normalized(std::string text) {
  dropColours(text);
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t at = kept; at < text.size(); ++at)
    if (text[at] != '\r' || text[at + 1] != '\n')
      text[kept++] = text[at] == '\r' ? '\n' : text[at];
  text.resize(kept);
  return text;
}

std::vector<Part> partsOf(std::string_view text) {
  std::vector<Part> parts;
  size_t start = 0;
  uint32_t firstLine = 1;
  const auto endPart = [&](size_t end) {
    const std::string_view body = text.substr(start, end - start);
    parts.push_back({titleOf(body, parts.size() + 1), firstLine, body});
    firstLine += std::ranges::count(body, '\n');
  };
  // As in mlir-opt, the marker counts anywhere, and the rest of its line begins the next part.
  for (size_t at = isBytecode(text) ? text.size() : text.find(kSplitMarker); at < text.size();
       at = text.find(kSplitMarker, at + 1)) {
    const std::string_view rest = text.substr(at + kSplitMarker.size());
    if (mayBeginPart(rest.substr(0, rest.find('\n')))) {
      endPart(at);
      start = at + kSplitMarker.size();
    }
  }
  endPart(text.size());
  return parts;
}

uint32_t lineNestedDeeperThan(std::string_view text, uint32_t limit) {
  uint32_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = endOfString(text, at);
    } else if (c == '/' && text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (c == '}' || c == ')' || c == ']') {
      depth -= depth ? 1 : 0;
    } else if ((c == '{' || c == '(' || c == '[') && ++depth > limit) {
      return 1 + static_cast<uint32_t>(std::ranges::count(text.substr(0, at), '\n'));
    }
  }
  return 0;
}

} // namespace irscope::input
