#include "views/look/SentenceLayout.h"

#include "client/Files.h"

#include <QPainter>

namespace irscope::views {
namespace {

constexpr int kMostCharacters = 6000;
constexpr int kBadgePadding = 6;

} // namespace

SentenceLayout::SentenceLayout(const explain::Sentence &sentence, const analysis::Buffers &buffers,
                               const Style &style, int width)
    : style_(style) {
  QString text;
  QList<QTextLayout::FormatRange> formats;
  std::vector<Region> pieces;
  explain::TermFinder terms;
  QFont code = theme().mono;
  code.setPixelSize(std::max(style.font.pixelSize() - 1, 1));
  for (const explain::Sentence::Piece &piece : sentence.pieces()) {
    if (text.size() > kMostCharacters)
      break;
    const QString words =
        client::qt(piece.text).left(kMostCharacters).replace('\n', QChar::LineSeparator);
    const auto *value = std::get_if<ValueId>(&piece.target);
    const uint32_t buffer = value ? buffers.numberOf(*value) : 0;
    const bool isLink = piece.target.index() != 0;
    QTextCharFormat format;
    if (piece.isCode)
      format.setFont(code);
    if (buffer || (isLink && style.showsLinks))
      format.setForeground(buffer ? theme().text : theme().accent);
    if (piece.dimension)
      format.setForeground(theme().dimension(*piece.dimension));
    if (piece.dimension || piece.isMarked)
      format.setFontWeight(QFont::Bold);
    if (isLink || piece.isCode || piece.isMarked) {
      formats.push_back({static_cast<int>(text.size()), static_cast<int>(words.size()), format});
      pieces.push_back({{}, piece.target, buffer, nullptr, piece.dimension, piece.isMarked});
    } else if (style.marksTerms) {
      const std::string_view prose = std::string_view(piece.text).substr(0, kMostCharacters);
      for (const auto &[term, start, length] : terms.find(prose)) {
        formats.push_back(
            {static_cast<int>(text.size() + client::qt(prose.substr(0, start)).size()),
             static_cast<int>(length), format});
        pieces.push_back({.term = term});
      }
    }
    text += words;
  }

  int fitting = set(text, formats, width);
  isElided_ = fitting < text.size();
  for (int kept = fitting; fitting < text.size() && kept > 0;) {
    kept = std::max(kept - 2, 0);
    text = text.left(kept) + "…";
    fitting = set(text, formats, width);
  }
  for (int index = 0; index < formats.size(); ++index)
    for (int row = 0; row < layout_.lineCount(); ++row) {
      const QTextLine line = layout_.lineAt(row);
      const int from = std::max(formats[index].start, line.textStart());
      const int to = std::min(formats[index].start + formats[index].length,
                              line.textStart() + line.textLength());
      if (from >= to)
        continue;
      regions_.push_back(pieces[index]);
      regions_.back().box = QRectF(QPointF(line.cursorToX(from), line.y()),
                                   QPointF(line.cursorToX(to), line.y() + line.height()));
    }
}

int SentenceLayout::set(const QString &text, const QList<QTextLayout::FormatRange> &formats,
                        int width) {
  QTextOption option;
  option.setWrapMode(style_.mostLines == 1 ? QTextOption::WrapAnywhere
                                           : QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout_.setText(text);
  layout_.setFont(style_.font);
  layout_.setFormats(formats);
  layout_.setTextOption(option);
  layout_.setCacheEnabled(true);
  const QFontMetrics metrics(style_.font);
  int end = 0;
  height_ = 0;
  layout_.beginLayout();
  for (int row = 0; row < style_.mostLines; ++row) {
    QTextLine line = layout_.createLine();
    if (!line.isValid())
      break;
    line.setLineWidth(std::max(width, 1));
    line.setPosition({0, height_ + 1 + metrics.ascent() - line.ascent()});
    height_ += metrics.height() + 2;
    end = line.textStart() + line.textLength();
  }
  layout_.endLayout();
  return end;
}

int SentenceLayout::width() const {
  double longest = 0;
  for (int row = 0; row < layout_.lineCount(); ++row)
    longest = std::max(longest, layout_.lineAt(row).naturalTextWidth());
  return qCeil(longest);
}

void SentenceLayout::paint(QPainter &painter, QPoint corner) const {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  for (const Region &region : regions_)
    if (region.buffer || region.isMarked) {
      painter.setBrush(region.isMarked ? theme().background(Tone::Warning)
                                       : theme().bufferFill(region.buffer));
      painter.drawRoundedRect(region.box.translated(corner).adjusted(-1, 0, 1, 0), 3, 3);
    }
  for (const Region &region : regions_) {
    if (!region.term && !region.dimension && !region.isMarked)
      continue;
    painter.setPen(region.dimension  ? QPen(theme().dimension(*region.dimension), 1.5,
                                            underlineOfDimension(*region.dimension))
                   : region.isMarked ? QPen(theme().foreground(Tone::Warning), 1.5)
                                     : QPen(theme().muted, 1, Qt::DotLine));
    const QRectF box = region.box.translated(corner);
    painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, -0.5));
  }
  painter.setPen(style_.colour);
  layout_.draw(&painter, corner);
  painter.restore();
}

explain::Target SentenceLayout::targetAt(QPoint point) const {
  const auto found =
      std::ranges::find_if(regions_, [&](const Region &each) { return each.box.contains(point); });
  return found == regions_.end() ? explain::Target() : found->target;
}

const explain::Term *SentenceLayout::termAt(QPoint point) const {
  const auto found =
      std::ranges::find_if(regions_, [&](const Region &each) { return each.box.contains(point); });
  return found == regions_.end() ? nullptr : found->term;
}

int badgeWidth(const QString &text) {
  return QFontMetrics(theme().small).horizontalAdvance(text) + 2 * theme().scaled(kBadgePadding);
}

void paintBadge(QPainter &painter, QPoint left, const QString &text, const QColor &foreground,
                const QColor &background) {
  const int height = QFontMetrics(theme().small).height() + 1;
  const QRect box(left.x(), left.y() - height / 2, badgeWidth(text), height);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(background);
  painter.drawRoundedRect(box, height / 2.5, height / 2.5);
  painter.setPen(foreground);
  painter.setFont(theme().small);
  painter.drawText(box, Qt::AlignCenter, text);
  painter.restore();
}

} // namespace irscope::views
