#include "views/ir/IrView.h"
#include "views/look/SentenceLayout.h"

#include <QPainter>

namespace irscope::views {
namespace {

QColor inkOf(SpanKind kind) {
  switch (kind) {
  case SpanKind::OpName:
    return theme().opName;
  case SpanKind::Type:
  case SpanKind::Label:
    return theme().muted;
  case SpanKind::Attribute:
    return theme().attribute;
  default:
    return theme().text;
  }
}

} // namespace

void IrView::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme().card);
  if (rows_.empty()) {
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect().adjusted(10, 8, -10, 0), Qt::TextWordWrap,
                     "The IR before and after each step appears here.");
  }
  paintRows(painter);
  if (const std::optional<QRect> caret = hasCaret_ && hasFocus() ? boxAt(cursor_) : std::nullopt)
    painter.fillRect(caret->left(), caret->top(), takesArrows_ ? 2 : 1, caret->height(),
                     takesArrows_ ? theme().accent : theme().muted);
  if (takesArrows_) {
    painter.setPen(theme().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(paneOf(textSide_)).adjusted(0.5, 0.5, -0.5, -0.5));
  }
}

void IrView::paintRows(QPainter &painter) const {
  for (const Side side : {Before, After}) {
    if (side == Before && !hasBefore_)
      continue;
    painter.setClipRect(paneOf(side));
    for (const LaidOutRow &laidOut : visibleRows_)
      paintCell(painter, laidOut, side);
  }
  painter.setClipping(false);
  if (hasBefore_ && !rows_.empty())
    painter.fillRect(paneOf(After).left(), 0, 1, viewport()->height(), theme().border);
}

void IrView::paintCell(QPainter &painter, const LaidOutRow &laidOut, Side side) const {
  const QRect box(paneOf(side).left(), laidOut.top, paneOf(side).width(), laidOut.height);
  const std::optional<analysis::Cell> &cell = cellOf(laidOut.row, side);
  if (!cell) {
    painter.fillRect(box, QBrush(theme().border, Qt::BDiagPattern));
    return;
  }
  const bool isSubject =
      isHeadOfOp(*cell) && std::ranges::count(mentions_, cell->line.op, &analysis::Mention::op);
  if (cell->mark != analysis::Mark::None && cell->line.op != runningOp_)
    painter.fillRect(box, theme().background(toneOf(cell->mark)));
  else if (!cell->isGap &&
           (cell->line.op == workspace_.selectedOp() || cell->line.op == runningOp_))
    painter.fillRect(box, theme().selection);
  else if (isSubject)
    painter.fillRect(box, theme().background(Tone::Neutral));

  painter.save();
  painter.setClipRect(box.adjusted(gutterWidth() - 2, 0, 0, 0), Qt::IntersectClip);
  if (!cell->isGap && labels_.at(sideOf(*cell, side)).isReplaced(cell->line.op))
    painter.setOpacity(0.45);
  paintText(painter, laidOut, side);
  painter.restore();
  paintGutter(painter, laidOut, side);
  if (const QString tag = tagOf(*cell, side); !tag.isEmpty()) {
    const Tone tone = tag == labels_.at(sideOf(*cell, side)).of(cell->line.op).join(", ")
                          ? Tone::Info
                          : Tone::Bad;
    paintBadge(painter, {box.right() - badgeWidth(tag) - 3, laidOut.top + lineHeight_ / 2}, tag,
               theme().foreground(tone), theme().background(tone));
  }
}

void IrView::paintGutter(QPainter &painter, const LaidOutRow &laidOut, Side side) const {
  const analysis::Cell &cell = cellOf(laidOut.row, side).value();
  if (cell.isGap)
    return;
  const OpRow &op = workspace_.trace().op(cell.line.op);
  const QRectF first(paneOf(side).left() + 2, laidOut.top, 1.5 * characterWidth_, lineHeight_);
  const bool isHead = isHeadOfOp(cell);
  if (cell.line.op == workspace_.selectedOp())
    painter.fillRect(paneOf(side).left() + 1, laidOut.top, 2, laidOut.height, theme().accent);
  painter.setFont(font_);
  if (isHead && cell.line.op == runningOp_ && side == After) {
    painter.setPen(theme().accent);
    painter.drawText(first, Qt::AlignCenter, "▶");
  } else if (isHead && op.line &&
             std::ranges::count(workspace_.annotations().breakpoints,
                                Breakpoint{BreakOn::Line, "", op.line})) {
    painter.setPen(theme().foreground(Tone::Bad));
    painter.drawText(first, Qt::AlignCenter, "●");
  } else {
    painter.setPen(theme().foreground(toneOf(cell.mark)));
    painter.drawText(first, Qt::AlignCenter, qt(signOf(cell.mark)));
  }
  const QRectF digits(first.topRight(), QSizeF(numberDigits_ * characterWidth_, lineHeight_));
  if (const uint32_t number = lineNumberOf(laidOut.row, side)) {
    // An op that a pass made is not on that line of the source; it only came from there.
    QFont font = font_;
    font.setItalic(op.step > 0 && !options_.numbersAsPrinted);
    painter.setFont(font);
    painter.setPen(theme().muted);
    painter.drawText(digits, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     QString::number(number));
    painter.setFont(font_);
  }
  if (isHead && op.regionCount && !snapshotOf(side).is(cell.line.op, FormFlag::HidesBody) &&
      exists(snapshotOf(side).entry(cell.line.op, 0))) {
    painter.setPen(theme().muted);
    painter.drawText(first.translated(first.width() + digits.width(), 0), Qt::AlignCenter,
                     cell.isFolded ? "▸" : "▾");
  }
}

void IrView::paintText(QPainter &painter, const LaidOutRow &laidOut, Side side) const {
  const ShownLine &line = laidOut.lines.at(side).value();
  const auto forEachPiece = [&](int start, int end, auto paint) {
    for (size_t screenLine = 0; screenLine < line.breaks.size(); ++screenLine) {
      const int from = std::max(start, line.breaks[screenLine].start);
      const int to = std::min(end, line.endOf(screenLine));
      if (from < to)
        paint(QRectF(pointOf(side, laidOut, screenLine, from),
                     QSizeF((to - from) * characterWidth_, lineHeight_)),
              line.text.mid(from, to - from));
    }
  };

  if (const auto [from, to] = std::minmax(anchor_, cursor_);
      side == textSide_ && from.row <= laidOut.row && laidOut.row <= to.row)
    forEachPiece(
        from.row == laidOut.row ? from.offset : 0,
        to.row == laidOut.row ? to.offset : static_cast<int>(line.text.size()),
        [&](const QRectF &box, const QString &) { painter.fillRect(box, theme().bufferFill(1)); });
  painter.setFont(font_);
  const int leading = (lineHeight_ - painter.fontMetrics().height()) / 2;
  for (const ShownLine::Run &run : line.runs) {
    const bool isValue = run.span.kind == SpanKind::Definition || run.span.kind == SpanKind::Use;
    // The colours tell which values end up in one buffer, which a question may ask.
    const uint32_t buffer = isValue && !workspace_.showsQuestion()
                                ? workspace_.analyses().buffers.numberOf(ValueId{run.span.id})
                                : 0;
    const bool isSelected = isValue && ValueId{run.span.id} == workspace_.selectedValue();
    forEachPiece(run.start, run.start + run.length, [&](const QRectF &box, const QString &text) {
      if (buffer || isSelected) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(isSelected ? QPen(theme().text, 1.2) : Qt::NoPen);
        painter.setBrush(buffer ? theme().bufferFill(buffer) : theme().selection);
        painter.drawRoundedRect(box.adjusted(-1, 1.5, 1, -1.5), 3, 3);
      }
      if (run.isChanged && !text.trimmed().isEmpty())
        painter.fillRect(QRectF(box.left(), box.bottom() - 2, box.width(), 2),
                         theme().foreground(Tone::Warning));
      if (run.dimension) {
        painter.setPen(QPen(theme().dimension(*run.dimension), 2,
                            underlineOfDimension(*run.dimension), Qt::FlatCap));
        painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, -1.5));
      }
      if (run.isRemoved)
        painter.fillRect(QRectF(box.left(), box.center().y(), box.width(), 1),
                         theme().foreground(Tone::Bad));
      painter.setPen(run.dimension ? theme().dimension(*run.dimension)
                     : run.ink     ? theme().foreground(*run.ink)
                                   : inkOf(run.span.kind));
      QStaticText &shaped = shapedText_[text];
      if (shaped.text().isEmpty()) {
        shaped.setTextFormat(Qt::PlainText);
        shaped.setText(text);
      }
      painter.drawStaticText(QPointF(box.left(), box.top() + leading), shaped);
    });
  }
}

} // namespace irscope::views
