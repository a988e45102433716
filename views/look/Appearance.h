#pragma once

#include "views/look/Theme.h"

#include <QObject>

class QDBusVariant;
class QWidget;
Q_MOC_INCLUDE(<QtDBus / QDBusVariant>)

namespace irscope::views {

/// Chooses the theme and applies it to the application. There is one in a process.
class Appearance : public QObject {
  Q_OBJECT

public:
  enum class Mode : uint8_t { System, Light, Dark };

  static Appearance &instance();
  [[nodiscard]] Mode mode() const { return mode_; }
  void set(Mode mode, double zoom);
  /// Gives a widget that is drawn into a file the light look, whatever the window has.
  static void dressForPrint(QWidget &widget);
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
