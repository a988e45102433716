#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope::input {

bool isBytecode(std::string_view bytes);

/// With LF line ends, and without a terminal's colour codes or a web page's no-break spaces.
std::string normalized(std::string text);

/// A stretch of a file that is an input of its own.
struct Part {
  std::string title;
  uint32_t firstLine = 1;
  std::string_view text;

  /// The text behind blank lines, so that its lines keep their numbers.
  [[nodiscard]] std::string inPlace() const {
    return std::string(firstLine - 1, '\n').append(text);
  }
};

/// The parts between `// -----` markers; one part if there are none.
std::vector<Part> partsOf(std::string_view text);

/// The line on which brackets first nest deeper than `limit`, or 0. MLIR's parser recurses.
uint32_t lineNestedDeeperThan(std::string_view text, uint32_t limit);

} // namespace irscope::input
