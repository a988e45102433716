#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope::suggest {

/// Puts `text` in place of the bytes from `begin` up to `end`.
struct Splice {
  size_t begin = 0;
  size_t end = 0;
  std::string text;
};

/// A text that knows which of its lines are still the original's.
class EditedText {
public:
  explicit EditedText(std::string original);

  [[nodiscard]] const std::string &text() const { return text_; }
  /// `splices` are in order and do not overlap.
  [[nodiscard]] EditedText with(const std::vector<Splice> &splices) const;
  /// The hunks of a unified diff.
  [[nodiscard]] std::string diffFrom(std::string_view original) const;

private:
  EditedText() = default;

  std::string text_;
  /// For each line, its number in the original, from 1; or 0 if it is new, changed or moved.
  std::vector<uint32_t> origins_;
};

} // namespace irscope::suggest
