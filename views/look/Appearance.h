#pragma once

#include "views/look/Theme.h"

#include <QObject>

class QDBusVariant;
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
  /// Makes code alone larger than the zoom does, for a page that shows little of it.
  void setCodeScale(double scale);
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
  double codeScale_ = 1;
  bool systemIsDark_ = false;
};

} // namespace irscope::views
