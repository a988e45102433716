#pragma once

#include "analysis/bufferization/Buffers.h"
#include "explain/Sentence.h"
#include "session/Playback.h"

#include <QColor>
#include <QPolygonF>

class QPainter;

namespace irscope::views {

/// A cell of one of the runs that a picture shows.
struct CellPlace {
  size_t lane = 0;
  BufferIndex store = 0;
  int64_t cell = 0;

  bool operator==(const CellPlace &) const = default;
};

/// A picture or a part of one, as shapes that can be measured and moved before they are painted.
struct Sheet {
  enum class Font : uint8_t { Title, Body, Small, Code, Digits, BoldDigits, SmallDigits };

  /// An invalid colour is not drawn.
  struct Box {
    QRectF rect;
    QColor fill;
    QColor line;
    double lineWidth = 1;
    double radius = 0;
    bool isDashed = false;
  };
  struct Text {
    QRectF rect;
    QString text;
    Font font = Font::Body;
    QColor colour;
  };
  struct Line {
    QPolygonF points;
    QColor colour;
    double width = 1;
  };
  struct Iteration {
    size_t lane = 0;
    MomentIndex begins = 0;
  };
  /// What can be pointed at.
  struct Spot {
    QRectF rect;
    std::variant<CellPlace, Iteration> target;
  };

  std::vector<std::variant<Box, Text, Line>> shapes;
  std::vector<Spot> spots;
  QSizeF size{0, 0};
  /// What should be in view, if anything.
  QRectF focus;

  /// Grows to hold `part`, and so does the focus.
  void add(Sheet part, QPointF corner);
  /// Adds `part` below all else, unless it is empty.
  void append(Sheet part, double gap);
  void writeInMiddle(const QRectF &rect, const QString &text, Font font, const QColor &colour);

  void paint(QPainter &painter) const;
};

double widthOf(const QString &text, Sheet::Font font);

/// A sentence set in lines of at most `width`, with each value on its buffer's colour.
Sheet sheetOf(const explain::Sentence &sentence, const analysis::Buffers &buffers, Sheet::Font font,
              const QColor &colour, double width);

} // namespace irscope::views
