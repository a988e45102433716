#pragma once

#include "explain/playback/Narrator.h"
#include "views/picture/Sheet.h"

// The parts of a lane. Each block has its label on the left and its cells after a gutter.

namespace irscope::views {

inline constexpr double kLetterWidth = 22;
inline constexpr double kGutter = 16;
inline constexpr double kCellHeight = 30;

struct BlockContext {
  const Snapshot &ir;
  const analysis::Buffers &buffers;
  const explain::Still &still;
  size_t lane = 0;
  double width = 0;
  double labelWidth = 0;
  double cellWidth = 0;
  std::optional<CellPlace> cursor;

  /// How many cells fit side by side.
  [[nodiscard]] int64_t room(double each) const {
    return std::max<int64_t>(static_cast<int64_t>((width - labelWidth - kGutter) / each), 1);
  }
};

/// The cells of a store that are drawn: a rectangle out of rows of `pitch` cells.
struct CellWindow {
  int64_t pitch = 1;
  int64_t top = 0;
  int64_t left = 0;
  int64_t rows = 0;
  int64_t columns = 0;
};

/// The window that holds the cell `focus`, with at most `room` columns.
CellWindow windowOn(const PlaybackBuffer &store, int64_t focus, int64_t room);
/// The fewest columns in which a store can be read.
int64_t columnsWanted(const PlaybackBuffer &store);

/// A line beside a block's cells.
struct Legend {
  explain::Sentence words;
  QColor ink;
  /// The colour of the frame that it explains, if any.
  QColor frame;
};
Sheet blockOf(const BlockContext &context, Sheet label, Sheet cells,
              const std::vector<Legend> &legends);

/// A buffer or a tensor, with its names and the views onto it.
Sheet boxBlock(const BlockContext &context, const analysis::Scene::Box &box);
/// Says what the marks on the still's cells mean.
Sheet keyOf(const BlockContext &context);
Sheet gridBlock(const BlockContext &context, const analysis::IterationGrid &grid);

} // namespace irscope::views
