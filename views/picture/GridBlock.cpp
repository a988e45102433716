#include "client/Files.h"
#include "explain/playback/ExecutedOps.h"
#include "views/look/Theme.h"
#include "views/picture/Blocks.h"

namespace irscope::views {
namespace {

using analysis::IterationGrid;
using analysis::Point;
using explain::Sentence;
using Font = Sheet::Font;

constexpr size_t kMostPointRows = 4;
constexpr double kPointHeight = 24;

/// The `most` values that are shown along with `current`.
std::span<const int64_t> pageOf(const std::vector<int64_t> &values, int64_t current, size_t most) {
  const auto position =
      static_cast<size_t>(std::ranges::lower_bound(values, current) - values.begin());
  const size_t first = std::min(position, values.size() - 1) / most * most;
  return std::span(values).subspan(first, std::min(most, values.size() - first));
}

/// The innermost two counters, as "1,2".
QString textOf(const Point &point) {
  const QString last = QString::number(point.back());
  return point.size() == 1 ? last : QString::number(point[point.size() - 2]) + ',' + last;
}

/// The newest point that has begun, or else the next to begin, among those that go on from the
/// loops that are entered.
Point centreOf(const IterationGrid &grid, MomentIndex now) {
  Point centre = grid.points.begin()->first;
  bool isFound = false;
  for (const auto &[point, moment] : grid.points)
    if (std::equal(grid.current.begin(), grid.current.end(), point.begin()) &&
        (!std::exchange(isFound, true) || moment <= now))
      centre = point;
  return centre;
}

void drawPoint(Sheet &sheet, const BlockContext &context, const IterationGrid &grid,
               const Point &point, MomentIndex begins, const QRectF &rect) {
  const explain::Still &still = context.still;
  const auto &collision = still.collision;
  const bool collides =
      collision && (analysis::isWithin(*still.playback, begins, collision->earlier) ||
                    analysis::isWithin(*still.playback, begins, collision->later));
  const bool isCurrent = point == grid.current;
  const bool isDone = begins <= still.moment;
  const QColor bad = theme().foreground(Tone::Bad);
  const QColor fill = isCurrent  ? (collides ? bad : theme().accent)
                      : collides ? theme().background(Tone::Bad)
                      : isDone   ? theme().selection
                                 : QColor();
  const QColor line = collides ? bad : isDone ? theme().accent : theme().border;
  sheet.shapes.emplace_back(Sheet::Box{rect.adjusted(2, 2, -2, -2), fill, line, 1, 10});
  sheet.writeInMiddle(rect, textOf(point), Font::Code,
                      isCurrent ? theme().card
                      : isDone  ? theme().text
                                : theme().muted);
  sheet.spots.push_back({rect, Sheet::Iteration{context.lane, begins}});
}

} // namespace

Sheet gridBlock(const BlockContext &context, const IterationGrid &grid) {
  const explain::Still &still = context.still;
  const size_t axes = grid.axes.size();
  const bool isOver = grid.current.empty() && still.collision;
  Point point = centreOf(grid, isOver ? still.collision->second->moment : still.moment);
  const double width =
      std::max(context.cellWidth, widthOf(textOf(grid.points.rbegin()->first), Font::Code) + 16);
  const std::vector<int64_t> single{0};
  const std::vector<int64_t> &allRows = axes > 1 ? grid.axes[axes - 2].values : single;
  const auto rows = pageOf(allRows, axes > 1 ? point[axes - 2] : 0, kMostPointRows);
  const auto columns = pageOf(grid.axes.back().values, point.back(), context.room(width));

  Sheet cells;
  cells.size = {width * static_cast<double>(columns.size()),
                kPointHeight * static_cast<double>(rows.size())};
  for (size_t row = 0; row < rows.size(); ++row)
    for (size_t column = 0; column < columns.size(); ++column) {
      if (axes > 1)
        point[axes - 2] = rows[row];
      point.back() = columns[column];
      if (const auto found = grid.points.find(point); found != grid.points.end())
        drawPoint(cells, context, grid, point, found->second,
                  {width * static_cast<double>(column), kPointHeight * static_cast<double>(row),
                   width, kPointHeight});
    }

  std::vector<Legend> legends;
  legends.reserve(axes);
  for (size_t axis = 0; axis < axes; ++axis)
    legends.push_back(
        {Sentence(axis + 1 == axes   ? "→ "
                  : axis + 2 == axes ? "↓ "
                                     : "")
             << Sentence::Piece{explain::axisText(context.ir.trace(), grid, axis), {}, true}
             << (grid.axes[axis].isParallel ? ", parallel" : ""),
         theme().text});
  const bool isPart = rows.size() * columns.size() < grid.points.size();
  Sheet words = sheetOf(Sentence("Iterations"), context.buffers, Font::Body, theme().text,
                        context.labelWidth);
  std::string_view loop = context.ir.trace().opName(grid.axes.back().loop);
  if (widthOf(client::qt(loop), Font::Small) > context.labelWidth)
    loop.remove_prefix(loop.find('.') + 1);
  words.append(sheetOf(Sentence(isPart ? "some of " : "of ") << loop, context.buffers, Font::Small,
                       theme().muted, context.labelWidth),
               0);
  return blockOf(context, std::move(words), std::move(cells), legends);
}

} // namespace irscope::views
