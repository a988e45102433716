#pragma once

#include "analysis/stepping/Listing.h"
#include "analysis/stepping/Lowering.h"
#include "explain/Sentence.h"
#include "views/ir/Essentials.h"
#include "views/look/RunText.h"

#include <QString>

namespace irscope::views {

/// A line of IR as it is shown: long types shortened, and broken into screen lines.
struct ShownLine {
  struct Run {
    Span span;
    int start = 0;
    int length = 0;
    bool isChanged = false;
    std::optional<Tone> ink;
    /// It is what the line had before, and is struck out.
    bool isRemoved = false;
    std::optional<uint32_t> dimension;
  };
  /// The start of each screen line in `text`, and the column at which it is set.
  struct Break {
    int start = 0;
    int column = 0;
  };

  QString text;
  std::vector<Run> runs;
  std::vector<Break> breaks;

  [[nodiscard]] int endOf(size_t screenLine) const {
    return screenLine + 1 < breaks.size() ? breaks[screenLine + 1].start
                                          : static_cast<int>(text.size());
  }
  /// The value or the op that is named at an offset.
  [[nodiscard]] explain::Target targetAt(int offset) const;
  /// A stretch of the line, with the types and attributes that it covers at full length.
  [[nodiscard]] QString copy(int from, int to) const;
};

struct LineStyle {
  bool shortensTypes = true;
  /// 0 for no wrapping.
  int columns = 0;
  /// Those that a badge takes from the first screen line.
  int badgeColumns = 0;
  ValueComment comment;
  /// What must stay whole, beside what changed within the line; or null.
  const Essentials *essentials = nullptr;
  /// Shows what the other side had too, for where that side has no pane.
  bool showsRemoved = false;
};

/// `other` is the same line on the other side, for marking what changed within it.
ShownLine showLine(const Snapshot &ir, const analysis::Cell &cell,
                   const std::optional<Snapshot> &other, const LineStyle &style);

/// Marks what stands for a dimension: iterator types, the maps, loops, bounds and subscripts.
void markDimensions(ShownLine &line, const analysis::Lowering &lowering,
                    const analysis::Cell &cell);

} // namespace irscope::views
