#include "views/look/Theme.h"

#include "graph/Dot.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QScrollBar>

namespace irscope::views {
namespace {

QColor mixed(const QColor &base, const QColor &tint, float share) {
  const auto mix = [share](float from, float to) { return from + (to - from) * share; };
  return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                          mix(base.blueF(), tint.blueF()));
}

Theme themeFor(bool dark, double zoom) {
  Theme made = dark ? Theme{true,     zoom,     0x16181D, 0x1F232B, 0x262B35, 0x3A414F,
                            0xE5E7EB, 0x9CA3AF, 0x7FB0FF, 0x27395C, 0xC4A5FF, 0xD9B380}
                    : Theme{false,    zoom,     0xEEF0F3, 0xFFFFFF, 0xF8F9FB, 0xD3D8E0,
                            0x1F2430, 0x5F6877, 0x1D5BD8, 0xDCE9FD, 0x6D28D9, 0x8A5A14};
  const auto sized = [zoom](QFont font, double pixels, QFont::Weight weight = QFont::Normal) {
    font.setPixelSize(qRound(pixels * zoom));
    font.setWeight(weight);
    return font;
  };
  const QFont ui(
      QStringList{"Inter", QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()});
  QFont mono(QStringList{"DejaVu Sans Mono",
                         QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
  mono.setStyleHint(QFont::Monospace);
  made.ui = sized(ui, 13);
  made.bold = sized(ui, 13, QFont::DemiBold);
  made.small = sized(ui, 12);
  made.title = sized(ui, 16, QFont::DemiBold);
  made.mono = sized(mono, 12);
  return made;
}

Theme &current() {
  static Theme chosen = themeFor(false, 1);
  return chosen;
}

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
      {"@danger@", look.ink(Tone::Bad)},
      {"@notice@", look.wash(Tone::Warning)},
      {"@alarm@", look.wash(Tone::Bad)}};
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

QColor Theme::ink(Tone tone) const {
  constexpr std::array<QRgb, 5> kLight = {0x4B5563, 0x15703A, 0xB91C1C, 0x8A5A00, 0x1D5BD8};
  constexpr std::array<QRgb, 5> kDark = {0xB6BDC9, 0x6FD695, 0xFF9A94, 0xF2C75C, 0x7FB0FF};
  return (isDark ? kDark : kLight).at(static_cast<size_t>(tone));
}

QColor Theme::wash(Tone tone) const {
  constexpr std::array<QRgb, 5> kTints = {0x6B7280, 0x22C55E, 0xEF4444, 0xF5B50A, 0x3B82F6};
  return mixed(card, kTints.at(static_cast<size_t>(tone)), isDark ? 0.17F : 0.15F);
}

QColor Theme::buffer(uint32_t number) const {
  return number ? mixed(graph::colourOfBuffer(number), Qt::white, isDark ? 0.2F : 0) : muted;
}

QColor Theme::chip(uint32_t number) const {
  return mixed(card, buffer(number), isDark ? 0.36F : 0.27F);
}

Tone toneOf(query::Mark mark) {
  constexpr std::array kTones = {Tone::Neutral, Tone::Good, Tone::Bad, Tone::Warning, Tone::Info};
  return kTones.at(static_cast<size_t>(mark));
}

const Theme &theme() { return current(); }

void hideWhenIdle(QScrollBar *bar) {
  bar->setEnabled(false);
  QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                   [bar](int low, int high) { bar->setEnabled(high > low); });
}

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
  current() = themeFor(mode == Mode::System ? systemIsDark_ : mode == Mode::Dark,
                       std::clamp(zoom, 0.7, 2.5));
  QApplication::setPalette(paletteOf(theme()));
  QApplication::setFont(theme().ui);
  qobject_cast<QApplication *>(QApplication::instance())->setStyleSheet(styleSheetOf(theme()));
  emit changed();
}

Appearance::ForPrint::ForPrint() : saved_(std::exchange(current(), themeFor(false, 1))) {}
Appearance::ForPrint::~ForPrint() { current() = saved_; }

} // namespace irscope::views
