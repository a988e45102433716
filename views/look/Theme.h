#pragma once

#include "analysis/stepping/Listing.h"

#include <QColor>
#include <QFont>

class QScrollBar;

namespace irscope::views {

/// The meanings that have a colour.
enum class Tone : uint8_t { Neutral, Good, Bad, Warning, Info };

struct Theme {
  bool isDark = false;
  double zoom = 1;
  QColor window, card, header, border, text, muted, accent, selection, opName, attribute;
  QFont ui, bold, small, title, mono;

  [[nodiscard]] QColor foreground(Tone tone) const;
  [[nodiscard]] QColor background(Tone tone) const;
  /// For lines, and for the fill behind a name.
  [[nodiscard]] QColor buffer(uint32_t number) const;
  [[nodiscard]] QColor bufferFill(uint32_t number) const;
  /// For what stands for one dimension of a linalg op.
  [[nodiscard]] QColor dimension(uint32_t number) const;
  /// A length that grows with the font.
  [[nodiscard]] int scaled(double pixels) const { return qRound(pixels * zoom); }
};

Tone toneOf(analysis::Mark mark);
Theme themeFor(bool dark, double zoom);
/// The one in use.
const Theme &theme();
/// Returns the former one.
Theme setTheme(Theme chosen);
/// Dimensions differ in their underline too, for those who cannot tell the colours apart.
Qt::PenStyle underlineOfDimension(uint32_t number);

/// Leaves a scroll bar its room, and shows its handle only while there is something to scroll.
void hideHandleWhenUnused(QScrollBar *bar);

} // namespace irscope::views
