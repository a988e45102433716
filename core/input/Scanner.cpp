#include "input/Scanner.h"

#include "support/Strings.h"

namespace irscope::input {

size_t endOfString(std::string_view text, size_t quote) {
  size_t at = quote + 1;
  // A string may be a hundred megabytes of weights, which have no escapes.
  const std::string_view body = text.substr(at, text.find('"', at) - at);
  if (!contains(body, "\\"))
    at += std::min(body.find('\n'), body.size());
  for (; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
    at += text[at] == '\\' ? 1 : 0;
  return at < text.size() ? at + (text[at] == '"' ? 1 : 0) : text.size();
}

size_t endOfName(std::string_view text, size_t at) {
  while (at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) ||
                              contains("$._-", text.substr(at, 1))))
    ++at;
  return at;
}

size_t findOutsideBrackets(std::string_view text, std::string_view stops) {
  int depth = 0;
  return findInCode(text, 0, [&](size_t at) {
    const std::string_view here = text.substr(at, 1);
    const bool isArrowHead = at > 0 && text.substr(at - 1, 2) == "->";
    if (isArrowHead)
      return false;
    if (depth == 0 && contains(stops, here))
      return true;
    if (text.substr(at, 2) != ">=" && text.substr(at, 2) != "<=")
      depth += contains("<([{", here) ? 1 : contains(">)]}", here) ? -1 : 0;
    return false;
  });
}

std::string_view codeOf(std::string_view line) {
  return line.substr(0, findInCode(line, 0, [&](size_t at) {
                       return line[at] == '/' && line.substr(at).starts_with("//");
                     }));
}

int bracesOpenedBy(std::string_view line) {
  int opened = 0;
  findInCode(line, 0, [&](size_t at) {
    opened += (line[at] == '{') - (line[at] == '}');
    return false;
  });
  return opened;
}

} // namespace irscope::input
