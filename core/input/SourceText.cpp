#include "input/SourceText.h"

#include "input/Strings.h"
#include "trace/Text.h"

#include <algorithm>

namespace irscope::input {
namespace {

constexpr uint32_t kReplacementCharacter = 0xFFFD;

void appendUtf8(std::string &text, uint32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const uint32_t lead = continuations ? (0xFF80U >> continuations) & 0xFF : 0;
  text += static_cast<char>(lead | code >> 6 * continuations);
  for (int left = continuations - 1; left >= 0; --left)
    text += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  const auto unit = [&](size_t at) -> uint32_t {
    const auto byte = [&](size_t index) { return static_cast<uint8_t>(bytes[index]); };
    return at + 1 < bytes.size() ? byte(at + !bigEndian) << 8 | byte(at + bigEndian) : 0;
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    uint32_t code = unit(at);
    if (code >> 10 == 0x36 && unit(at + 2) >> 10 == 0x37)
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at += 2) & 0x3FF));
    appendUtf8(text, code >> 11 == 0x1B ? kReplacementCharacter : code);
  }
  return text;
}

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

} // namespace

bool isBytecode(std::string_view bytes) { return bytes.starts_with("ML\xEFR"); }

std::string decoded(std::string bytes) {
  if (isBytecode(bytes))
    return bytes;
  // MLIR starts with an ASCII character, which tells UTF-16 that has no mark.
  const bool hasTwo = bytes.size() >= 2;
  if (bytes.starts_with("\xFF\xFE") || (hasTwo && bytes[0] != 0 && bytes[1] == 0))
    bytes = fromUtf16(bytes, false);
  else if (bytes.starts_with("\xFE\xFF") || (hasTwo && bytes[0] == 0 && bytes[1] != 0))
    bytes = fromUtf16(bytes, true);
  if (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  dropColours(bytes);
  size_t kept = std::min(bytes.find('\r'), bytes.size());
  for (size_t at = kept; at < bytes.size(); ++at)
    if (bytes[at] != '\r' || bytes[at + 1] != '\n')
      bytes[kept++] = bytes[at] == '\r' ? '\n' : bytes[at];
  bytes.resize(kept);
  return bytes;
}

std::vector<Part> partsOf(std::string_view text) {
  std::vector<Part> parts;
  size_t start = 0;
  uint32_t firstLine = 1;
  uint32_t number = 0;
  const auto endPart = [&](size_t end) {
    const std::string_view body = text.substr(start, end - start);
    parts.push_back({titleOf(body, parts.size() + 1), firstLine, body});
  };
  if (!isBytecode(text))
    for (const std::string_view line : linesOf(text)) {
      ++number;
      if (trimmed(line) != "// -----")
        continue;
      const size_t offset = line.data() - text.data();
      endPart(offset);
      start = std::min(offset + line.size() + 1, text.size());
      firstLine = number + 1;
    }
  endPart(text.size());
  return parts;
}

uint32_t lineNestedDeeperThan(std::string_view text, uint32_t limit) {
  uint32_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\' ? 1 : 0;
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
