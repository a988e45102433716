#include "views/picture/Sheet.h"

#include "client/Files.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"

#include <QPainter>

namespace irscope::views {
namespace {

using Font = Sheet::Font;

struct Face {
  int pixels;
  bool isMono;
  bool isBold;
};
constexpr std::array<Face, 7> kFaces = {{{14, false, true},
                                         {13, false, false},
                                         {11, false, false},
                                         {12, true, false},
                                         {14, true, false},
                                         {14, true, true},
                                         {10, true, false}}};
constexpr double kLineHeight = 1.36;
/// From the middle of a line down to its baseline, as a share of the font's size.
constexpr double kBaseline = 0.36;
constexpr double kChipPadding = 2;
constexpr qsizetype kMostCharacters = 600;

const Face &faceOf(Font font) { return kFaces.at(static_cast<size_t>(font)); }

QFont fontOf(Font font) {
  const Face &face = faceOf(font);
  QFont made = face.isMono ? theme().mono : theme().ui;
  made.setPixelSize(face.pixels);
  made.setWeight(face.isBold ? QFont::DemiBold : QFont::Normal);
  // Hinted widths would not grow with the sheet.
  made.setHintingPreference(QFont::PreferNoHinting);
  return made;
}

QPointF baselineOf(const Sheet::Text &text) {
  return {text.rect.left(), text.rect.center().y() + kBaseline * faceOf(text.font).pixels};
}

void draw(QPainter &painter, const Sheet::Box &box) {
  painter.setPen(box.line.isValid()
                     ? QPen(box.line, box.lineWidth, box.isDashed ? Qt::DotLine : Qt::SolidLine,
                            Qt::SquareCap, Qt::MiterJoin)
                     : QPen(Qt::NoPen));
  painter.setBrush(box.fill.isValid() ? QBrush(box.fill) : QBrush());
  painter.drawRoundedRect(box.rect, box.radius, box.radius);
}

void draw(QPainter &painter, const Sheet::Text &text) {
  painter.setPen(text.colour);
  painter.setFont(fontOf(text.font));
  painter.drawText(baselineOf(text), text.text);
}

void draw(QPainter &painter, const Sheet::Line &line) {
  painter.setPen(QPen(line.colour, line.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(line.points);
}

bool endsWord(QChar c) { return c.isSpace() && c != QChar::Nbsp; }

/// Sets words one after another.
class Typesetter {
public:
  Typesetter(Font font, double width) : height_(kLineHeight * faceOf(font).pixels), width_(width) {}

  void add(const QString &words, Font font, const QColor &colour, const QColor &fill) {
    bool continues = false;
    for (qsizetype start = 0, end = 0; start < words.size(); start = end) {
      if (endsWord(words[start])) {
        at_ = words[start] == '\n' ? QPointF(0, at_.y() + height_)
                                   : at_ + QPointF(widthOf(" ", font), 0);
        end = start + 1;
        continue;
      }
      while (end < words.size() && !endsWord(words[end]))
        ++end;
      while (end > start + 1 && widthOf(words.mid(start, end - start), font) > width_)
        end -= std::max<qsizetype>((end - start) / 8, 1);
      const QString word = words.mid(start, end - start);
      const double width = widthOf(word, font);
      const bool isPunctuation = word.size() == 1 && word[0].isPunct();
      if (at_.x() > 0 && at_.x() + width > width_ && !isPunctuation)
        at_ = {0, at_.y() + height_};
      at_.rx() += fill.isValid() ? kChipPadding : 0;
      place({{at_, QSizeF(width, height_)}, word, font, colour}, fill,
            std::exchange(continues, true) && at_.x() > 0 && !fill.isValid());
    }
  }

  Sheet sheet;

private:
  void place(Sheet::Text word, const QColor &fill, bool joinsLast) {
    at_ = word.rect.topRight() + QPointF(fill.isValid() ? kChipPadding : 0, 0);
    sheet.size = sheet.size.expandedTo({word.rect.right(), word.rect.bottom()});
    if (joinsLast) {
      auto &last = std::get<Sheet::Text>(sheet.shapes.back());
      last.text += ' ' + word.text;
      last.rect |= word.rect;
      return;
    }
    if (fill.isValid())
      sheet.shapes.emplace_back(
          Sheet::Box{word.rect.adjusted(-kChipPadding, 1, kChipPadding, -1), fill, {}, 0, 3});
    sheet.shapes.emplace_back(std::move(word));
  }

  double height_;
  double width_;
  QPointF at_;
};

} // namespace

void Sheet::add(Sheet part, QPointF corner) {
  for (auto &shape : part.shapes) {
    std::visit(
        [&]<class Shape>(Shape &each) {
          if constexpr (std::is_same_v<Shape, Line>)
            each.points.translate(corner);
          else
            each.rect.translate(corner);
        },
        shape);
    shapes.push_back(std::move(shape));
  }
  for (const Spot &spot : part.spots)
    spots.push_back({spot.rect.translated(corner), spot.target});
  if (!part.focus.isNull())
    focus |= part.focus.translated(corner);
  size = size.expandedTo(part.size + QSizeF(corner.x(), corner.y()));
}

void Sheet::append(Sheet part, double gap) {
  if (part.size.height() > 0)
    add(std::move(part), {0, size.height() > 0 ? size.height() + gap : 0});
}

void Sheet::writeInMiddle(const QRectF &rect, const QString &text, Font font,
                          const QColor &colour) {
  QRectF place(0, 0, widthOf(text, font), faceOf(font).pixels);
  place.moveCenter(rect.center());
  shapes.emplace_back(Text{place, text, font, colour});
}

void Sheet::paint(QPainter &painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  for (const auto &shape : shapes)
    std::visit([&](const auto &each) { draw(painter, each); }, shape);
}

double widthOf(const QString &text, Font font) {
  // Measuring is most of the cost of a layout, and the same words come again and again.
  constexpr qsizetype kMostRemembered = 20'000;
  static std::array<QHash<QString, double>, kFaces.size()> widths;
  QHash<QString, double> &known = widths.at(static_cast<size_t>(font));
  if (known.size() > kMostRemembered)
    known.clear();
  double &width = known[text];
  if (width == 0)
    width = QFontMetricsF(fontOf(font)).horizontalAdvance(text);
  return width;
}

Sheet sheetOf(const explain::Sentence &sentence, const analysis::Buffers &buffers, Font font,
              const QColor &colour, double width) {
  Typesetter setter(font, width);
  for (const explain::Sentence::Piece &piece : sentence.pieces()) {
    const auto *value = std::get_if<ValueId>(&piece.target);
    const uint32_t buffer = value ? buffers.numberOf(*value) : 0;
    QString words = client::qt(piece.text);
    if (value)
      words.replace(' ', QChar::Nbsp);
    setter.add(cutTo(words, kMostCharacters), piece.isCode ? Font::Code : font,
               buffer ? theme().text : colour, buffer ? theme().bufferFill(buffer) : QColor());
  }
  return std::move(setter.sheet);
}

} // namespace irscope::views
