#include "check/SortedPrint.h"

#include <cmath>

namespace irscope::interpreter {
namespace {

/// A line or a character of an outline.
struct PrintedPiece {
  std::string_view outline;
  std::vector<std::pair<int64_t, double>> keys; ///< Of its numbers.
  size_t firstNumber = 0;

  auto operator<=>(const PrintedPiece &) const = default;
};

} // namespace

std::pair<int64_t, double> sortKeyOf(const Number &number) {
  return {number.integer, std::isnan(number.real) ? INFINITY : number.real};
}

SortedPrint sortedAs(const Printed &printed, const Printed &reference) {
  SortedPrint sorted;
  size_t at = 0;
  const auto cutUpTo = [&](size_t end, bool byCharacter = false) {
    std::vector<PrintedPiece> pieces;
    const std::string_view outline = std::string_view(printed.outline).substr(0, end);
    for (size_t number = sorted.origins.size(); at < outline.size();) {
      const size_t last = byCharacter ? at : std::min(outline.find('\n', at), outline.size() - 1);
      pieces.push_back({outline.substr(at, last + 1 - at), {}, number});
      for (; at <= last; ++at)
        if (outline[at] == Printed::kNumber && number < printed.numbers.size())
          pieces.back().keys.push_back(sortKeyOf(printed.numbers[number++]));
    }
    return pieces;
  };
  const auto add = [&](const std::vector<PrintedPiece> &pieces) {
    for (const PrintedPiece &piece : pieces) {
      sorted.printed.outline += piece.outline;
      for (size_t index = 0; index < piece.keys.size(); ++index) {
        sorted.origins.push_back(piece.firstNumber + index);
        sorted.printed.numbers.push_back(printed.numbers[sorted.origins.back()]);
      }
    }
  };
  for (const auto &[begin, end, splitsLines] : reference.unordered) {
    add(cutUpTo(begin));
    std::vector<PrintedPiece> pieces = cutUpTo(end, splitsLines);
    std::ranges::sort(pieces);
    add(pieces);
  }
  add(cutUpTo(printed.outline.size()));
  return sorted;
}

} // namespace irscope::interpreter
