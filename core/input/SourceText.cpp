#include "input/SourceText.h"

#include "input/Scanner.h"
#include "support/Strings.h"
#include "support/Text.h"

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

/// A web page shows a run of spaces as no-break spaces. MLIR never prints one, so all those of a
/// log are from the page. In other text, a string may mean its own.
void dropNoBreakSpaces(std::string &text) {
  constexpr std::string_view kNoBreak = "\u00a0";
  if (!contains(text, kNoBreak))
    return;
  const bool isLog = contains(text, "IR Dump") || contains(text, "IR\u00a0Dump");
  std::string plain;
  for (size_t at = 0; at < text.size();) {
    const size_t next = isLog ? std::min(text.find(kNoBreak, at), text.size())
                              : findInCode(text, at, [&](size_t each) {
                                  return text.compare(each, kNoBreak.size(), kNoBreak) == 0;
                                });
    plain.append(text, at, next - at).append(next < text.size() ? " " : "");
    at = next + kNoBreak.size();
  }
  text = std::move(plain);
}

} // namespace

bool isBytecode(std::string_view bytes) { return bytes.starts_with("ML\xEFR"); }

std::string normalized(std::string text) {
  dropColours(text);
  dropNoBreakSpaces(text);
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
  const size_t at = findInCode(text, 0, [&](size_t each) {
    const char c = text[each];
    if (c == '}' || c == ')' || c == ']')
      depth -= depth ? 1 : 0;
    return (c == '{' || c == '(' || c == '[') && ++depth > limit;
  });
  return at == text.size()
             ? 0
             : 1 + static_cast<uint32_t>(std::ranges::count(text.substr(0, at), '\n'));
}

} // namespace irscope::input
