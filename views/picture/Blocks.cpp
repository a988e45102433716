#include "views/picture/Blocks.h"

#include <bit>

namespace irscope::views {
namespace {

constexpr int64_t kMostWholeRows = 8;
constexpr int64_t kMostWholeColumns = 8;
// Powers of two, so that a window lies within one of the tiles that a playback keeps.
constexpr int64_t kWindowRows = 4;
constexpr int64_t kWindowColumns = 16;
constexpr double kLegendWidth = 190;

int64_t pageStart(int64_t position, int64_t page, int64_t all) {
  return std::clamp<int64_t>(position, 0, std::max<int64_t>(all - 1, 0)) / page * page;
}

} // namespace

int64_t columnsWanted(const PlaybackBuffer &store) {
  return store.columns() <= kMostWholeColumns ? store.columns() : kWindowColumns / 4;
}

CellWindow windowOn(const PlaybackBuffer &store, int64_t focus, int64_t room) {
  const int64_t width = std::max<int64_t>(store.columns(), 1);
  CellWindow window;
  window.columns = width <= room ? width
                                 : static_cast<int64_t>(std::bit_floor(
                                       static_cast<uint64_t>(std::min(room, kWindowColumns))));
  // A single long row is cut into pieces, of which many would look like a matrix.
  const bool isCut = store.cells <= width;
  window.pitch = isCut ? window.columns : width;
  const int64_t rows = std::max<int64_t>((store.cells + window.pitch - 1) / window.pitch, 1);
  window.rows = rows <= (isCut ? 2 : kMostWholeRows) ? rows : isCut ? 1 : kWindowRows;
  window.top = pageStart(focus / window.pitch, window.rows, rows);
  window.left = pageStart(focus % window.pitch, window.columns, window.pitch);
  window.rows = std::min(window.rows, rows - window.top);
  window.columns = std::min(window.columns, window.pitch - window.left);
  return window;
}

Sheet blockOf(const BlockContext &context, Sheet label, Sheet cells,
              const std::vector<Legend> &legends) {
  constexpr double kSwatch = 16;
  constexpr double kGap = 14;
  const double indented = context.labelWidth + kGutter;
  const QSizeF size = cells.size;
  const double labelHeight = label.size.height();
  const bool isBeside = context.width - indented - size.width() - kGap >= kLegendWidth;
  const bool isUnderLabel = context.width - indented < kLegendWidth;
  const double left = isBeside       ? indented + size.width() + kGap
                      : isUnderLabel ? kLetterWidth
                                     : indented;
  const double below = std::max(size.height(), isUnderLabel ? labelHeight : 0) + 4;
  Sheet lines;
  for (const Legend &legend : legends) {
    Sheet line;
    const double indent = legend.frame.isValid() ? kSwatch : 0;
    if (legend.frame.isValid())
      line.shapes.emplace_back(Sheet::Box{{1, 3, 9, 9}, {}, legend.frame, 2});
    line.add(sheetOf(legend.words, context.buffers, Sheet::Font::Small, legend.ink,
                     context.width - left - indent),
             {indent, 0});
    lines.append(std::move(line), 2);
  }
  Sheet block;
  block.add(std::move(label), {0, std::max(0.0, (kCellHeight - labelHeight) / 2)});
  block.add(std::move(cells), {indented, 0});
  if (const double height = lines.size.height(); height > 0)
    block.add(std::move(lines),
              {left, isBeside ? std::max(0.0, (size.height() - height) / 2) : below});
  return block;
}

} // namespace irscope::views
