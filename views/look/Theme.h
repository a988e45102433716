#pragma once

#include "query/Listing.h"

#include <QColor>
#include <QFont>
#include <QObject>

class QDBusVariant;
class QScrollBar;
Q_MOC_INCLUDE(<QtDBus / QDBusVariant>)

namespace irscope::views {

/// The meanings that have a colour.
enum class Tone : uint8_t { Neutral, Good, Bad, Warning, Info };

struct Theme {
  bool isDark = false;
  double zoom = 1;
  QColor window, card, header, border, text, muted, accent, selection, opName, attribute;
  QFont ui, bold, small, title, mono;

  [[nodiscard]] QColor ink(Tone tone) const;
  [[nodiscard]] QColor wash(Tone tone) const;
  /// For lines, and for the chip behind a name.
  [[nodiscard]] QColor buffer(uint32_t number) const;
  [[nodiscard]] QColor chip(uint32_t number) const;
  /// A length that grows with the font.
  [[nodiscard]] int scaled(double pixels) const { return qRound(pixels * zoom); }
};

Tone toneOf(query::Mark mark);
const Theme &theme();
/// Leaves a scroll bar its room, and shows its handle only while there is something to scroll.
void hideWhenIdle(QScrollBar *bar);

/// Chooses the theme and applies it to the application. There is one in a process.
class Appearance : public QObject {
  Q_OBJECT

public:
  enum class Mode : uint8_t { System, Light, Dark };

  static Appearance &instance();
  [[nodiscard]] Mode mode() const { return mode_; }
  void set(Mode mode, double zoom);
  /// Light colours for a file that is written, without a flicker in the window.
  class ForPrint {
  public:
    ForPrint();
    ~ForPrint();
    ForPrint(const ForPrint &) = delete;
    ForPrint &operator=(const ForPrint &) = delete;

  private:
    Theme saved_;
  };

signals:
  void changed();

private slots:
  void settingChanged(const QString &group, const QString &key, const QDBusVariant &value);

private:
  Appearance();
  void followDesktop();
  void setSystemDark(bool dark);

  Mode mode_ = Mode::System;
  bool systemIsDark_ = false;
};

} // namespace irscope::views
