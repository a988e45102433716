#include "explain/stepping/Ops.h"
#include "views/ir/IrView.h"
#include "views/look/Appearance.h"
#include "views/look/Markup.h"

#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {

std::optional<IrView::Hit> IrView::hitAt(QPoint point) const {
  const Side side = isDragging_ ? textSide_ : point.x() < paneOf(After).left() ? Before : After;
  const auto laidOut = std::ranges::find_if(
      visibleRows_, [&](const LaidOutRow &each) { return point.y() < each.top + each.height; });
  if (laidOut == visibleRows_.end())
    return std::nullopt;
  Hit hit{side, {laidOut->row}};
  const std::optional<ShownLine> &line = laidOut->lines.at(side);
  const std::optional<analysis::Cell> &cell = cellOf(laidOut->row, side);
  if (!line || !cell)
    return hit;
  hit.cell = &*cell;
  if (const int x = point.x() - paneOf(side).left(); x < gutterWidth())
    hit.gutter = x < gutterWidth() - 1.7 * characterWidth_ ? 0 : 1;
  const size_t screenLine = std::clamp<int>((point.y() - laidOut->top) / lineHeight_, 0,
                                            static_cast<int>(line->breaks.size()) - 1);
  const int start = line->breaks[screenLine].start;
  const int offset = start + qFloor((point.x() - pointOf(side, *laidOut, screenLine, start).x()) /
                                    characterWidth_);
  hit.position.offset = std::clamp(offset, start, line->endOf(screenLine));
  if (offset != hit.position.offset || offset == line->endOf(screenLine))
    return hit;
  hit.isOnText = offset >= line->runs.front().start;
  hit.target = line->targetAt(offset);
  for (const ShownLine::Run &run : line->runs)
    if (run.start <= offset && offset < run.start + run.length &&
        (run.span.kind == SpanKind::Type || run.span.kind == SpanKind::Attribute))
      hit.spanText = qt(run.span.text);
  return hit;
}

void IrView::toggle(const analysis::Cell &cell, Side side) {
  const std::optional<analysis::Cell> top = cellOf(visibleRows_.front().row, side);
  if (cell.isGap)
    listing_.revealed.insert(cell.line.op);
  else
    listing_.folded[cell.line.op] = !cell.isFolded;
  rebuild();
  if (const std::optional<size_t> row = top ? rowOf(top->line.op) : std::nullopt)
    verticalScrollBar()->setValue(static_cast<int>(*row));
  layOutVisibleRows();
}

void IrView::mousePressEvent(QMouseEvent *event) {
  const std::optional<Hit> hit = hitAt(event->pos());
  if (!hit || !hit->cell) {
    workspace_.select({});
    return;
  }
  const analysis::Cell cell = *hit->cell;
  const OpRow &op = workspace_.trace().op(cell.line.op);
  if (cell.isGap || (hit->gutter == 1 && op.regionCount)) {
    toggle(cell, hit->side);
  } else if (hit->gutter == 0 && op.line) {
    workspace_.toggle({BreakOn::Line, "", op.line});
  } else if (event->modifiers() & Qt::ShiftModifier && hasCaret_ && hit->side == textSide_) {
    moveCaret(hit->position, true);
  } else {
    // A click on a use selects the value, and must not scroll away to its definition.
    isDragging_ = true;
    if (event->button() == Qt::LeftButton) {
      revision_ += std::exchange(textSide_, hit->side) != hit->side;
      anchor_ = cursor_ = hit->position;
      hasCaret_ = true;
      takesArrows_ = false;
      goalColumn_.reset();
    }
    workspace_.select(hit->target.index() ? hit->target : Target(cell.line.op));
    if (event->button() == Qt::RightButton) {
      mouseReleaseEvent(event);
      emit workspace_.contextMenuRequested(event->globalPosition().toPoint());
    }
  }
}

void IrView::mouseMoveEvent(QMouseEvent *event) {
  const bool selects = isDragging_ && event->buttons() & Qt::LeftButton;
  if (selects && !viewport()->rect().contains(0, event->pos().y()))
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (event->pos().y() < 0 ? -1 : 1));
  const std::optional<Hit> hit = hitAt(event->pos());
  if (selects && hit) {
    cursor_ = hit->position;
    viewport()->update();
  }
  const bool isButton =
      hit && hit->cell && (hit->target.index() || hit->gutter >= 0 || hit->cell->isGap);
  viewport()->setCursor(isButton && !selects ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void IrView::mouseReleaseEvent(QMouseEvent * /*event*/) {
  QMetaObject::invokeMethod(this, [this] { isDragging_ = false; }, Qt::QueuedConnection);
}

void IrView::mouseDoubleClickEvent(QMouseEvent *event) {
  isDragging_ = false;
  if (const std::optional<Hit> hit = hitAt(event->pos()); hit && hit->target.index())
    workspace_.select(hit->target);
  else
    mousePressEvent(event);
}

QString IrView::selectedText() const {
  const auto [from, to] = std::minmax(anchor_, cursor_);
  QStringList lines;
  for (size_t row = from.row; from != to && row <= to.row; ++row) {
    const std::optional<analysis::Cell> &cell = cellOf(row, textSide_);
    if (const std::optional<ShownLine> line = layOutRow(row).lines.at(textSide_); line && cell)
      lines << (cell->isGap
                    ? "// …"
                    : line->copy(row == from.row ? from.offset : 0,
                                 row == to.row ? to.offset : static_cast<int>(line->text.size())));
  }
  return lines.join('\n');
}

void IrView::wheelEvent(QWheelEvent *event) {
  constexpr double kZoomPerDegree = 0.1 / 120;
  if (Appearance &appearance = Appearance::instance(); event->modifiers() == Qt::ControlModifier)
    appearance.set(appearance.mode(), theme().zoom + event->angleDelta().y() * kZoomPerDegree);
  else
    QAbstractScrollArea::wheelEvent(event);
}

QString IrView::tipFor(const Hit &hit) const {
  if (!hit.cell || hit.cell->isGap)
    return {};
  const OpId op = hit.cell->line.op;
  const OpRow &row = workspace_.trace().op(op);
  if (hit.gutter == 0 && row.line)
    return QString(row.step ? "Made from source line %1. Click to break on that line."
                            : "Source line %1. Click to break on it.")
        .arg(row.line);
  if (hit.target.index())
    return workspace_.describe(hit.target);
  return hit.spanText.isEmpty() && hit.isOnText
             ? qt(explain::whatItDoes(snapshotOf(hit.side), op).text())
             : hit.spanText;
}

bool IrView::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QAbstractScrollArea::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const std::optional<Hit> hit = hitAt(help->pos());
  QToolTip::showText(help->globalPos(), plainTip(hit ? tipFor(*hit) : QString()), this);
  return true;
}

} // namespace irscope::views
