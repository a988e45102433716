#include "views/ir/IrView.h"
#include "views/look/Markup.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {
namespace {

size_t screenLineOf(const ShownLine &line, int offset) {
  return std::ranges::upper_bound(line.breaks, offset, {}, &ShownLine::Break::start) -
         line.breaks.begin() - 1;
}

bool isInWord(QChar c) { return c.isLetterOrNumber() || QStringView(u"%@^#_.$").contains(c); }

/// The keys that step or go elsewhere in the window, and that the caret takes while it is on.
bool isCaretKey(const QKeyEvent &event) {
  constexpr std::array kKeys = {Qt::Key_Left,   Qt::Key_Right,       Qt::Key_Home,
                                Qt::Key_End,    Qt::Key_PageUp,      Qt::Key_PageDown,
                                Qt::Key_Escape, Qt::Key_BracketLeft, Qt::Key_BracketRight};
  return std::ranges::count(kKeys, event.key()) && !(event.modifiers() & Qt::AltModifier);
}

} // namespace

const ShownLine *IrView::lineAt(size_t row) {
  const std::optional<ShownLine> &line = cachedRow(row).lines.at(textSide_);
  return line ? &*line : nullptr;
}

size_t IrView::rowAfter(size_t row, int direction) const {
  for (size_t next = row + direction; next < rows_.size(); next += direction)
    if (cellOf(next, textSide_))
      return next;
  return row;
}

std::optional<QRect> IrView::boxAt(TextPosition position) const {
  const auto laidOut = std::ranges::find(visibleRows_, position.row, &LaidOutRow::row);
  if (laidOut == visibleRows_.end() || !laidOut->lines.at(textSide_))
    return std::nullopt;
  const ShownLine &line = *laidOut->lines.at(textSide_);
  const int offset = std::min(position.offset, static_cast<int>(line.text.size()));
  return QRect(pointOf(textSide_, *laidOut, screenLineOf(line, offset), offset).toPoint(),
               QSize(qRound(characterWidth_), lineHeight_));
}

void IrView::startCaret() {
  setFocus();
  if (visibleRows_.empty())
    return;
  if (!hasCaret_) {
    // At the selection or the change, if that is in view.
    const auto start = std::ranges::max_element(visibleRows_, {}, [this](const LaidOutRow &each) {
      const std::optional<analysis::Cell> &cell = cellOf(each.row, textSide_);
      return std::tuple(cell && cell->line.op == workspace_.selectedOp(),
                        cell && cell->mark != analysis::Mark::None, cell.has_value());
    });
    const ShownLine *line = lineAt(start->row);
    anchor_ = cursor_ = {start->row, line ? line->runs.front().start : 0};
  }
  if (!std::exchange(takesArrows_, true))
    emit workspace_.messageRequested(
        "The arrows now move the caret, and with Shift select. Enter picks a name, ? explains it, "
        "and Esc goes back to stepping.");
  moveCaret(cursor_, true);
}

void IrView::moveCaret(TextPosition to, bool extendsSelection) {
  if (!cellOf(to.row, textSide_))
    to = {rowAfter(to.row, 1) != to.row ? rowAfter(to.row, 1) : rowAfter(to.row, -1), 0};
  const ShownLine *line = lineAt(to.row);
  cursor_ = {to.row, line ? std::min(to.offset, static_cast<int>(line->text.size())) : 0};
  if (!extendsSelection)
    anchor_ = cursor_;
  hasCaret_ = true;
  QScrollBar &rows = *verticalScrollBar();
  const auto isBelow = [this] {
    return !visibleRows_.empty() && cursor_.row > visibleRows_.front().row &&
           (!boxAt(cursor_) || boxAt(cursor_)->bottom() > viewport()->height());
  };
  rows.setValue(std::clamp(rows.value(),
                           static_cast<int>(to.row) - viewport()->height() / lineHeight_,
                           static_cast<int>(to.row)));
  while (isBelow() && rows.value() < rows.maximum())
    rows.setValue(rows.value() + 1);
  if (const std::optional<QRect> box = boxAt(cursor_); box && !options_.wraps) {
    const QRect pane = paneOf(textSide_).adjusted(gutterWidth(), 0, -lineHeight_, 0);
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + box->left() -
                                    std::max(std::min(box->left(), pane.right()), pane.left()));
  }
  viewport()->update();
  announceCaret();
}

IrView::TextPosition IrView::verticallyFrom(TextPosition from, int screenLines) {
  const ShownLine *line = lineAt(from.row);
  size_t at = screenLineOf(*line, from.offset);
  if (!goalColumn_)
    goalColumn_ = line->breaks[at].column + from.offset - line->breaks[at].start;
  const int direction = screenLines > 0 ? 1 : -1;
  for (int left = std::abs(screenLines); left > 0; --left) {
    if (at + direction < line->breaks.size()) {
      at += direction;
    } else if (const size_t next = rowAfter(from.row, direction); next != from.row) {
      line = lineAt(from.row = next);
      at = direction > 0 ? 0 : line->breaks.size() - 1;
    } else {
      return {from.row, direction > 0 ? static_cast<int>(line->text.size()) : 0};
    }
  }
  const auto [start, column] = line->breaks[at];
  const int last = line->endOf(at) - (at + 1 < line->breaks.size() ? 1 : 0);
  return {from.row, std::clamp(start + *goalColumn_ - column, start, last)};
}

IrView::TextPosition IrView::horizontallyFrom(TextPosition from, int direction, bool byWord) {
  const QString text = lineAt(from.row)->text;
  int at = from.offset + direction;
  if (at < 0 || at > text.size()) {
    const size_t next = rowAfter(from.row, direction);
    return next == from.row ? from : TextPosition{next, direction > 0 ? 0 : INT_MAX};
  }
  while (byWord && at > 0 && at < text.size() && (!isInWord(text[at]) || isInWord(text[at - 1])))
    at += direction;
  return {from.row, at};
}

std::optional<IrView::TextPosition> IrView::destinationOf(const QKeyEvent &event) {
  const bool isFar = event.modifiers() & Qt::ControlModifier;
  const int page = std::max(viewport()->height() / lineHeight_ - 1, 1);
  switch (event.key()) {
  case Qt::Key_Up:
    return verticallyFrom(cursor_, -1);
  case Qt::Key_Down:
    return verticallyFrom(cursor_, 1);
  case Qt::Key_PageUp:
    return verticallyFrom(cursor_, -page);
  case Qt::Key_PageDown:
    return verticallyFrom(cursor_, page);
  default:
    goalColumn_.reset();
  }
  switch (event.key()) {
  case Qt::Key_Left:
    return horizontallyFrom(cursor_, -1, isFar);
  case Qt::Key_Right:
    return horizontallyFrom(cursor_, 1, isFar);
  case Qt::Key_Home:
    return isFar ? TextPosition()
                 : TextPosition{cursor_.row, lineAt(cursor_.row)->runs.front().start};
  case Qt::Key_End:
    return TextPosition{isFar ? rowAfter(rows_.size(), -1) : cursor_.row, INT_MAX};
  default:
    return std::nullopt;
  }
}

bool IrView::actAtCaret(const QKeyEvent &event) {
  const analysis::Cell cell = cellOf(cursor_.row, textSide_).value();
  const ShownLine &line = *lineAt(cursor_.row);
  Target target = line.targetAt(cursor_.offset);
  if (target.index() == 0)
    target = line.targetAt(cursor_.offset - 1);
  if (target.index() == 0)
    target = cell.line.op;
  const QPoint place = viewport()->mapToGlobal(boxAt(cursor_).value_or(QRect()).bottomLeft());
  const int key = event.key();
  const bool picks = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Menu;
  const bool folds = key == (cell.isFolded ? Qt::Key_BracketRight : Qt::Key_BracketLeft) &&
                     workspace_.trace().op(cell.line.op).regionCount;
  if (cell.isGap ? picks : folds) {
    toggle(cell, textSide_);
    takesArrows_ = true;
    moveCaret({rowOf(cell.line.op).value_or(0), 0}, false);
  } else if (picks) {
    // As after a click, the view stays where it is.
    isDragging_ = true;
    workspace_.select(target);
    mouseReleaseEvent(nullptr);
    if (key == Qt::Key_Menu)
      emit workspace_.contextMenuRequested(place);
  } else if (key == Qt::Key_Question) {
    QToolTip::showText(place, plainTip(workspace_.describe(target)), this);
  } else if (key == Qt::Key_Escape) {
    takesArrows_ = false;
    moveCaret(cursor_, false);
  } else {
    return false;
  }
  return true;
}

void IrView::keyPressEvent(QKeyEvent *event) {
  if (event->matches(QKeySequence::SelectAll) && !rows_.empty()) {
    anchor_ = {};
    cursor_ = {rows_.size() - 1, INT_MAX};
    hasCaret_ = true;
    viewport()->update();
    return;
  }
  const bool extends = event->modifiers() & Qt::ShiftModifier;
  if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
    const bool appears = !hasCaret_;
    startCaret();
    if (appears && !extends)
      return;
  }
  if (!takesArrows_ || !lineAt(cursor_.row)) {
    QAbstractScrollArea::keyPressEvent(event);
    return;
  }
  cursor_.offset = std::min(cursor_.offset, static_cast<int>(lineAt(cursor_.row)->text.size()));
  if (const std::optional<TextPosition> to = destinationOf(*event))
    moveCaret(*to, extends);
  else if (!actAtCaret(*event))
    QAbstractScrollArea::keyPressEvent(event);
}

bool IrView::event(QEvent *event) {
  if (event->type() == QEvent::ShortcutOverride && takesArrows_ &&
      isCaretKey(*static_cast<QKeyEvent *>(event))) {
    event->accept();
    return true;
  }
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
    viewport()->update();
  if (event->type() == QEvent::FocusOut && window()->focusWidget() != this)
    takesArrows_ = false;
  return QAbstractScrollArea::event(event);
}

bool IrView::focusNextPrevChild(bool isNext) {
  if (!takesArrows_ || !hasBefore_ || textSide_ == (isNext ? After : Before))
    return QAbstractScrollArea::focusNextPrevChild(isNext);
  textSide_ = isNext ? After : Before;
  ++revision_;
  moveCaret(cursor_, false);
  return true;
}

} // namespace irscope::views
