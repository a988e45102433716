#pragma once

#include "analysis/stepping/Listing.h"

namespace irscope::views {

/// Whether it is the first line of an op, and no block's label or gap.
inline bool isHeadOfOp(const analysis::Cell &cell) {
  return !cell.isGap && cell.line.part == 0 && !exists(cell.line.label);
}

/// What shortening must not hide between two steps: the types and attributes that came or went, and
/// what the step's reason is about.
class Essentials {
public:
  Essentials() = default;
  /// `rows` are the listing from step `from` to step `to`.
  Essentials(const Trace &trace, StepIndex from, StepIndex to,
             const std::vector<analysis::Row> &rows);

  /// An op to show whole as well, or None. Returns whether it is another than before.
  bool select(OpId op);
  [[nodiscard]] bool has(const analysis::Cell &cell, const Span &span) const;

private:
  using Word = std::pair<SpanKind, uint32_t>;

  void addReason(const Trace &trace, StepIndex step);

  /// The types and attributes of the lines that went, and of those that came.
  std::set<Word> erased_;
  std::set<Word> inserted_;
  std::set<OpId> ops_;
  std::set<ValueId> values_;
  /// The types and layouts that the reason spells out.
  std::vector<std::string> quoted_;
  OpId selected_{};
};

} // namespace irscope::views
