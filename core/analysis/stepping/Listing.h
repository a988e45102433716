#pragma once

#include "trace/Lines.h"

#include <map>
#include <optional>
#include <set>

namespace irscope::analysis {

enum class Mark : uint8_t { None, Inserted, Erased, Modified, Moved };
/// "+", "−", "~", "↑" or nothing: marks never rest on colour alone.
std::string_view signOf(Mark mark);

/// A line of one side of a listing.
struct Cell {
  Line line;
  Mark mark = Mark::None;
  bool isFolded = false; ///< An op whose regions are not shown.
  /// Stands for unchanged ops that are left out; `line.op` is the first of them.
  bool isGap = false;
};

/// Two steps' lines, aligned. A side has no cell where the other has something new.
struct Row {
  std::optional<Cell> before;
  std::optional<Cell> after;
};

struct ListingOptions {
  /// Ops to show although they do not change.
  std::vector<OpId> focus;
  /// Ops around which more is shown, after a click on a gap.
  std::set<OpId> revealed;
  /// The user's choices, which override the listing's own.
  std::map<OpId, bool> folded;
  bool showsAll = false;
  /// How many ops to show on either side of one that matters, in a long block.
  size_t context = 12;
  /// Shows only the start of each block and the focus, for two steps between which all has changed.
  bool isBrief = false;
};

/// The changes from step `from` to the later step `to`, with some context. Unless it shows all, its
/// cost follows the number of changes and not the size of the IR.
std::vector<Row> listingOf(const Trace &trace, StepIndex from, StepIndex to,
                           const ListingOptions &options);

/// One pane's rows: each has one cell, or both if the line stays. What went stands above what came.
std::vector<Row> unified(const std::vector<Row> &rows);

/// Makes a gap of each stretch between two rows that `matters`, but for `context` rows beside them.
std::vector<Row> foldedBetween(const std::vector<Row> &rows, const std::vector<bool> &matters,
                               size_t context);

/// For each span of `own`, whether it has no counterpart in `other`.
std::vector<bool> changedSpans(const std::vector<Span> &own, const std::vector<Span> &other);

} // namespace irscope::analysis
