#pragma once

#include <algorithm>
#include <string_view>

// Finds strings, comments, names and brackets in MLIR's text, for what has to be done with no
// parser. A position past the end of the text stands for "not found".

namespace irscope::input {

/// Just past the string that opens at `quote`, or else the end of its line.
size_t endOfString(std::string_view text, size_t quote);

/// Just past the characters from `at` on that the name of a value or a block may have.
size_t endOfName(std::string_view text, size_t at);

/// The first position from `at` on that `isWanted` accepts. Of a string or a comment, it is shown
/// only the first character.
template <class Predicate> size_t findInCode(std::string_view text, size_t at, Predicate isWanted) {
  while (at < text.size() && !isWanted(at)) {
    if (text[at] == '"')
      at = endOfString(text, at);
    else if (text[at] == '/' && text.substr(at).starts_with("//"))
      at = text.find('\n', at);
    else
      ++at;
  }
  return std::min(at, text.size());
}

/// The first of `stops` that is outside all brackets, strings and comments.
size_t findOutsideBrackets(std::string_view text, std::string_view stops);

/// Up to its comment, if it has one.
std::string_view codeOf(std::string_view line);

/// How many more braces a line opens than it closes.
int bracesOpenedBy(std::string_view line);

} // namespace irscope::input
