#include "views/details/DiagramView.h"

#include "views/look/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace irscope::views {
namespace {

using DiagramRole = explain::Diagram::Role;

constexpr int kEdge = 8;
constexpr int kColumnGap = 14;
constexpr int kLevel = 14;
constexpr int kMostCellLines = 4;

std::optional<Tone> toneOfRow(DiagramRole role) {
  return role == DiagramRole::Arrival   ? Tone::Good
         : role == DiagramRole::Barrier ? Tone::Warning
         : role == DiagramRole::Danger  ? std::optional(Tone::Bad)
                                        : std::nullopt;
}

} // namespace

void DiagramView::setDiagram(explain::Diagram diagram) {
  diagram_ = std::move(diagram);
  QStringList lines;
  for (const explain::Diagram::Row &row : diagram_.rows)
    lines << qt(joined(row.cells | std::views::transform(&Sentence::text), " | "));
  setAccessibleDescription(lines.join('\n'));
  arrange();
}

void DiagramView::arrange() {
  const analysis::Buffers &buffers = workspace_.analyses().buffers;
  const auto styleOf = [](const explain::Diagram::Row &row) {
    return SentenceLayout::Style{theme().ui,
                                 row.role == DiagramRole::Heading ? theme().muted : theme().text,
                                 kMostCellLines, false};
  };
  std::vector<int> widths;
  for (const explain::Diagram::Row &row : diagram_.rows) {
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (size_t column = 0; column + 1 < row.cells.size(); ++column)
      widths[column] = std::max(
          widths[column],
          SentenceLayout(row.cells[column], buffers, styleOf(row), width() / 3).width() + 1);
  }
  cells_.clear();
  corners_.clear();
  rows_.clear();
  int top = 0;
  for (const explain::Diagram::Row &row : diagram_.rows) {
    int left = kEdge + std::min(static_cast<int>(row.depth) * kLevel, width() / 3);
    int tallest = 0;
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const int room = column + 1 < row.cells.size() ? widths[column] : width() - left - kEdge;
      tallest = std::max(
          tallest, cells_.emplace_back(row.cells[column], buffers, styleOf(row), room).height());
      corners_.emplace_back(left, top + 1);
      left += room + kColumnGap;
    }
    top += rows_.emplace_back(0, top, width(), tallest + 3).height();
  }
  if (std::exchange(height_, top) != top)
    updateGeometry();
  update();
}

void DiagramView::resizeEvent(QResizeEvent *event) {
  if (event->size().width() != event->oldSize().width())
    arrange();
}

void DiagramView::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  for (size_t index = 0; index < rows_.size(); ++index) {
    const explain::Diagram::Row &row = diagram_.rows[index];
    if (const std::optional<Tone> tone = toneOfRow(row.role))
      painter.fillRect(rows_[index], theme().background(*tone));
    for (int level = 0; std::cmp_less(level, row.depth) && (level + 1) * kLevel <= width() / 3;
         ++level)
      painter.fillRect(kEdge + 3 + level * kLevel, rows_[index].top(), 1, rows_[index].height(),
                       theme().muted);
  }
  for (size_t index = 0; index < cells_.size(); ++index)
    cells_[index].paint(painter, corners_[index]);
}

void DiagramView::mousePressEvent(QMouseEvent *event) {
  for (size_t index = 0; index < cells_.size(); ++index)
    if (const Target target = cells_[index].targetAt(event->pos() - corners_[index]);
        target.index()) {
      workspace_.reveal(target);
      return;
    }
}

} // namespace irscope::views
