#include "views/widgets/RowLayout.h"

#include <QPainter>

namespace irscope::views {
namespace {

constexpr int kDetailLines = 8;
constexpr int kIndent = 10;

} // namespace

RowLayout::RowLayout(const Item &item, const analysis::Buffers &buffers, int titleLines, int width)
    : item_(item), width_(width), left_(kMargin + item.depth * kIndent),
      noteWidth_(std::min(QFontMetrics(theme().small).horizontalAdvance(item.note) + 1, width / 2)),
      barWidth_(item.bar ? width / 6 + kGap : 0),
      badgeWidth_(item.badge.isEmpty() ? 0 : badgeWidth(item.badge) + kGap),
      // In a list of one-line rows the titles line up, and the badges go to the right.
      badgeLeads_(titleLines > 1), titleCorner_(left_ + (badgeLeads_ ? badgeWidth_ : 0), kPadding),
      title_(item.title, buffers,
             {item.isBold ? theme().bold : theme().ui,
              item.isAlarming ? theme().foreground(Tone::Bad)
              : item.isFaint  ? theme().muted
                              : theme().text,
              titleLines, false},
             width - left_ - badgeWidth_ - barWidth_ - noteWidth_ - kMargin -
                 (item.note.isEmpty() ? 0 : kGap) - (item.isBreak ? 2 * kGap : 0)),
      detailCorner_(left_ + kMargin, kPadding + title_.height()) {
  if (!item.detail.empty())
    detail_.emplace(item.detail, buffers,
                    SentenceLayout::Style{theme().small, theme().muted, kDetailLines},
                    width - detailCorner_.x() - kMargin);
}

Target RowLayout::targetAt(QPoint point) const {
  return point.y() >= detailCorner_.y() && detail_ ? detail_->targetAt(point - detailCorner_)
                                                   : title_.targetAt(point - titleCorner_);
}

void RowLayout::paint(QPainter &painter) const {
  const int line = QFontMetrics(theme().ui).height() + 2;
  const int middle = kPadding + line / 2;
  int right = width_ - kMargin;
  title_.paint(painter, titleCorner_);
  if (detail_)
    detail_->paint(painter, detailCorner_);
  if (item_.isBreak) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().foreground(Tone::Bad));
    painter.drawEllipse(QPoint(right - 4, middle), 4, 4);
    right -= 2 * kGap;
  }
  if (item_.bar) {
    const auto [from, to] = *item_.bar;
    const double room = barWidth_ - kGap;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().bufferFill(item_.buffer));
    painter.drawRoundedRect(QRectF(right - noteWidth_ - barWidth_ + from * room, middle - 4,
                                   std::max((to - from) * room, 3.0), 8),
                            3, 3);
  }
  painter.setFont(theme().small);
  painter.setPen(theme().muted);
  painter.drawText(QRect(right - noteWidth_, kPadding, noteWidth_, line),
                   Qt::AlignRight | Qt::AlignVCenter,
                   painter.fontMetrics().elidedText(item_.note, Qt::ElideRight, noteWidth_));
  if (badgeWidth_)
    paintBadge(painter, {badgeLeads_ ? left_ : right - noteWidth_ - badgeWidth_ + kGap, middle},
               item_.badge, item_.buffer ? theme().text : theme().foreground(item_.tone),
               item_.buffer ? theme().bufferFill(item_.buffer) : theme().background(item_.tone));
}

} // namespace irscope::views
