#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope::input {

/// A form of an earlier MLIR that a file uses.
struct OldForm {
  uint32_t line = 0; ///< Where it first occurs.
  std::string old;
  std::string today;
  bool mechanical = true; ///< Whether every occurrence could be upgraded.
};

struct Upgrade {
  std::vector<OldForm> forms;
  /// The text with the mechanical changes made. Lines keep their numbers.
  std::string text;

  [[nodiscard]] bool changesAnything() const;
  /// One line for each form.
  [[nodiscard]] std::string describe() const;
};

/// For a file that MLIR 22 cannot parse.
Upgrade upgrade(std::string_view text);

} // namespace irscope::input
