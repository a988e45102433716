#include "views/look/Theme.h"

#include "analysis/bufferization/Buffers.h"

#include <QFontDatabase>
#include <QScrollBar>

namespace irscope::views {
namespace {

QColor mixed(const QColor &base, const QColor &tint, float share) {
  const auto mix = [share](float from, float to) { return from + (to - from) * share; };
  return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                          mix(base.blueF(), tint.blueF()));
}

Theme &current() {
  static Theme chosen = themeFor(false, 1);
  return chosen;
}

} // namespace

QColor Theme::foreground(Tone tone) const {
  constexpr std::array<QRgb, 5> kLight = {0x4B5563, 0x15703A, 0xB91C1C, 0x8A5A00, 0x1D5BD8};
  constexpr std::array<QRgb, 5> kDark = {0xB6BDC9, 0x6FD695, 0xFF9A94, 0xF2C75C, 0x7FB0FF};
  return (isDark ? kDark : kLight).at(static_cast<size_t>(tone));
}

QColor Theme::background(Tone tone) const {
  constexpr std::array<QRgb, 5> kTints = {0x6B7280, 0x22C55E, 0xEF4444, 0xF5B50A, 0x3B82F6};
  return mixed(card, kTints.at(static_cast<size_t>(tone)), isDark ? 0.17F : 0.15F);
}

QColor Theme::buffer(uint32_t number) const {
  return number ? mixed(analysis::colourOfBuffer(number), Qt::white, isDark ? 0.2F : 0) : muted;
}

QColor Theme::bufferFill(uint32_t number) const {
  return mixed(card, buffer(number), isDark ? 0.36F : 0.27F);
}

QColor Theme::dimension(uint32_t number) const {
  constexpr std::array<QRgb, 7> kLight = {0x0B5CD5, 0xB45309, 0x0F766E, 0xBE185D,
                                          0x4D7C0F, 0x7E22CE, 0x57534E};
  constexpr std::array<QRgb, 7> kDark = {0x7FB0FF, 0xFDBA74, 0x5EEAD4, 0xF9A8D4,
                                         0xBEF264, 0xD8B4FE, 0xD6D3D1};
  return (isDark ? kDark : kLight).at(number % kLight.size());
}

Qt::PenStyle underlineOfDimension(uint32_t number) {
  constexpr std::array kStyles{Qt::SolidLine, Qt::DotLine, Qt::DashLine, Qt::DashDotLine};
  return kStyles.at(number % kStyles.size());
}

Tone toneOf(analysis::Mark mark) {
  constexpr std::array kTones = {Tone::Neutral, Tone::Good, Tone::Bad, Tone::Warning, Tone::Info};
  return kTones.at(static_cast<size_t>(mark));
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

const Theme &theme() { return current(); }
Theme setTheme(Theme chosen) { return std::exchange(current(), std::move(chosen)); }

void hideHandleWhenUnused(QScrollBar *bar) {
  bar->setEnabled(false);
  QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                   [bar](int low, int high) { bar->setEnabled(high > low); });
}

} // namespace irscope::views
