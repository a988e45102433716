#include "suggest/edits/EditedText.h"

#include "support/Strings.h"
#include "support/Text.h"

#include <numeric>

namespace irscope::suggest {
namespace {

constexpr size_t kContextLines = 2;

struct DiffLine {
  char mark;
  std::string_view text;
  /// How many lines of each side come before it.
  size_t before;
  size_t after;
};

std::string hunkOf(std::span<const DiffLine> lines) {
  const auto range = [&](size_t start, char other) {
    const size_t count = lines.size() - std::ranges::count(lines, other, &DiffLine::mark);
    return concat(start + (count ? 1 : 0), ',', count);
  };
  std::string text =
      concat("@@ -", range(lines[0].before, '+'), " +", range(lines[0].after, '-'), " @@\n");
  for (const DiffLine &line : lines)
    text += concat(line.mark, line.text, '\n');
  return text;
}

} // namespace

EditedText::EditedText(std::string original)
    : text_(std::move(original)), origins_(linesOf(text_).size()) {
  std::iota(origins_.begin(), origins_.end(), 1);
}

EditedText EditedText::with(const std::vector<Splice> &splices) const {
  EditedText edited;
  const std::vector<std::string_view> lines = linesOf(text_);
  // By where they begin in the new text: the lines whose start no splice took away.
  std::unordered_map<size_t, size_t> survivors;
  size_t line = 0;
  size_t done = 0;
  const auto keepUpTo = [&](size_t end) {
    for (; line < lines.size() && lines[line].data() < text_.data() + end; ++line)
      if (const size_t start = lines[line].data() - text_.data(); start >= done)
        survivors[edited.text_.size() + start - done] = line;
    edited.text_.append(text_, done, end - done);
  };
  for (const Splice &splice : splices) {
    keepUpTo(splice.begin);
    edited.text_ += splice.text;
    done = splice.end;
  }
  keepUpTo(text_.size());
  for (const std::string_view each : linesOf(edited.text_)) {
    const auto found = survivors.find(each.data() - edited.text_.data());
    const bool isSame = found != survivors.end() && lines[found->second] == each;
    edited.origins_.push_back(isSame ? origins_[found->second] : 0);
  }
  return edited;
}

std::string EditedText::diffFrom(std::string_view original) const {
  const std::vector<std::string_view> was = linesOf(original);
  const std::vector<std::string_view> now = linesOf(text_);
  std::vector<DiffLine> all;
  for (size_t before = 0, after = 0; before < was.size() || after < now.size();) {
    size_t kept = after;
    while (kept < now.size() && !origins_[kept])
      ++kept;
    for (; before < (kept < now.size() ? origins_[kept] - 1 : was.size()); ++before)
      all.push_back({'-', was[before], before, after});
    for (; after < kept; ++after)
      all.push_back({'+', now[after], before, after});
    if (kept < now.size())
      all.push_back({' ', now[after], before++, after++});
  }
  std::string diff;
  for (size_t first = 0; first < all.size(); ++first) {
    if (all[first].mark == ' ')
      continue;
    size_t last = first;
    for (size_t next = first; next < all.size() && next <= last + 2 * kContextLines + 1; ++next)
      last = all[next].mark == ' ' ? last : next;
    diff += hunkOf({all.begin() + (first - std::min(first, kContextLines)),
                    all.begin() + std::min(last + kContextLines + 1, all.size())});
    first = last;
  }
  return diff;
}

} // namespace irscope::suggest
