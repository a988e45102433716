#include "views/look/Appearance.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QFile>
#include <QPalette>

namespace irscope::views {
namespace {

QPalette paletteOf(const Theme &look) {
  QPalette palette(look.header, look.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
    palette.setColor(role, look.text);
    palette.setColor(QPalette::Disabled, role, look.muted);
  }
  palette.setColor(QPalette::Base, look.card);
  palette.setColor(QPalette::Highlight, look.selection);
  palette.setColor(QPalette::Link, look.accent);
  palette.setColor(QPalette::PlaceholderText, look.muted);
  return palette;
}

QString styleSheetOf(const Theme &look) {
  QFile file(":/theme.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
  const std::initializer_list<std::pair<const char *, QColor>> colours = {
      {"@window@", look.window},
      {"@card@", look.card},
      {"@header@", look.header},
      {"@border@", look.border},
      {"@text@", look.text},
      {"@muted@", look.muted},
      {"@accent@", look.accent},
      {"@selection@", look.selection},
      {"@danger@", look.foreground(Tone::Bad)},
      {"@notice@", look.background(Tone::Warning)},
      {"@alarm@", look.background(Tone::Bad)}};
  for (const auto &[name, colour] : colours)
    sheet.replace(name, colour.name());
  return sheet;
}

constexpr auto kPortal = "org.freedesktop.portal.Desktop";
constexpr auto kPortalPath = "/org/freedesktop/portal/desktop";
constexpr auto kPortalSettings = "org.freedesktop.portal.Settings";
constexpr auto kAppearance = "org.freedesktop.appearance";
constexpr auto kColourScheme = "color-scheme";

} // namespace

Appearance &Appearance::instance() {
  static auto *const only = new Appearance;
  return *only;
}

Appearance::Appearance()
    : systemIsDark_(QApplication::palette().window().color().lightnessF() < 0.5F ||
                    qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive)) {
  setParent(QApplication::instance());
  QApplication::setStyle("Fusion");
  if (!qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
    followDesktop();
  set(Mode::System, 1);
}

// Qt 6.4 does not report the desktop's colour scheme, so the desktop's portal is asked.
void Appearance::followDesktop() {
  QDBusConnection bus = QDBusConnection::sessionBus();
  bus.connect(kPortal, kPortalPath, kPortalSettings, "SettingChanged", this,
              SLOT(settingChanged(QString, QString, QDBusVariant)));
  QDBusMessage question =
      QDBusMessage::createMethodCall(kPortal, kPortalPath, kPortalSettings, "Read");
  question << kAppearance << kColourScheme;
  auto *watcher = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
  connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
    if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid())
      settingChanged(kAppearance, kColourScheme, reply.value().variant().value<QDBusVariant>());
  });
}

void Appearance::settingChanged(const QString &group, const QString &key,
                                const QDBusVariant &value) {
  constexpr uint kPrefersDark = 1;
  if (group == kAppearance && key == kColourScheme)
    setSystemDark(value.variant().toUInt() == kPrefersDark);
}

void Appearance::setSystemDark(bool dark) {
  if (std::exchange(systemIsDark_, dark) != dark)
    set(mode_, theme().zoom);
}

void Appearance::set(Mode mode, double zoom) {
  mode_ = mode;
  setTheme(themeFor(mode == Mode::System ? systemIsDark_ : mode == Mode::Dark,
                    std::clamp(zoom, 0.7, 2.5)));
  QApplication::setPalette(paletteOf(theme()));
  QApplication::setFont(theme().ui);
  qobject_cast<QApplication *>(QApplication::instance())->setStyleSheet(styleSheetOf(theme()));
  emit changed();
}

void Appearance::dressForPrint(QWidget &widget) {
  const Theme look = themeFor(false, 1);
  widget.setPalette(paletteOf(look));
  widget.setFont(look.ui);
  widget.setStyleSheet(styleSheetOf(look) + "QWidget { color: " + look.text.name() +
                       " } QAbstractScrollArea { background: " + look.card.name() + " }");
}

Appearance::ForPrint::ForPrint() : saved_(setTheme(themeFor(false, 1))) {}
Appearance::ForPrint::~ForPrint() { setTheme(saved_); }

} // namespace irscope::views
