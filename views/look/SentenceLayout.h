#pragma once

#include "analysis/bufferization/Buffers.h"
#include "explain/Glossary.h"
#include "explain/Sentence.h"
#include "views/look/Theme.h"

#include <QTextLayout>

namespace irscope::views {

/// A sentence set in lines: values as chips in their buffer's colour, ops and steps as links.
class SentenceLayout {
public:
  struct Style {
    QFont font;
    QColor colour;
    int mostLines = 1; ///< What does not fit ends in an ellipsis.
    bool showsLinks = true;
    bool marksTerms = false; ///< Those of the glossary get a dotted line.
  };

  SentenceLayout(const explain::Sentence &sentence, const analysis::Buffers &buffers,
                 const Style &style, int width);

  [[nodiscard]] int height() const { return height_; }
  /// Of its longest line.
  [[nodiscard]] int width() const;
  [[nodiscard]] bool isElided() const { return isElided_; }
  void paint(QPainter &painter, QPoint corner) const;
  [[nodiscard]] explain::Target targetAt(QPoint point) const;
  /// Null if there is none.
  [[nodiscard]] const explain::Term *termAt(QPoint point) const;

private:
  struct Region {
    QRectF box;
    explain::Target target;
    uint32_t buffer = 0;
    const explain::Term *term = nullptr;
    std::optional<uint32_t> dimension;
    bool isMarked = false;
  };

  /// Returns how many characters were set.
  int set(const QString &text, const QList<QTextLayout::FormatRange> &formats, int width);

  Style style_;
  QTextLayout layout_;
  std::vector<Region> regions_;
  int height_ = 0;
  bool isElided_ = false;
};

/// Draws a small rounded label with its left edge at `left`.
void paintBadge(QPainter &painter, QPoint left, const QString &text, const QColor &foreground,
                const QColor &background);
int badgeWidth(const QString &text);

} // namespace irscope::views
