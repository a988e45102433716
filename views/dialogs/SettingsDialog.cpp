#include "views/dialogs/Dialogs.h"
#include "views/look/Appearance.h"
#include "views/window/PanelLayout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace irscope::views {

void askForSettings(PanelLayout &panels) {
  Appearance &appearance = Appearance::instance();
  auto *dialog = new FormDialog("Settings", "Apply", &panels.window());
  const auto addNumber = [dialog](const QString &label, int lowest, int highest, int value,
                                  const QString &unit) {
    auto *box = new QSpinBox;
    box->setAccessibleName(label);
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setSuffix(unit);
    dialog->form->addRow(label, box);
    return box;
  };
  auto *mode = new QComboBox;
  mode->setAccessibleName("Theme");
  mode->addItems({"As the system", "Light", "Dark"});
  mode->setCurrentIndex(static_cast<int>(appearance.mode()));
  dialog->form->addRow("Theme", mode);
  QSpinBox *size = addNumber("Text size", 70, 250, theme().scaled(100), "%");
  size->setSingleStep(10);
  QSpinBox *speed = addNumber("Play", 1, 60, panels.stepsPerSecond, " rewrites a second");
  auto *cleanUps = new QCheckBox("→, ← and Play stop at clean-ups too");
  cleanUps->setChecked(panels.stopsAtCleanUps);
  dialog->form->addRow(cleanUps);
  QObject::connect(dialog, &QDialog::accepted, &panels, [=, &panels, &appearance] {
    panels.stepsPerSecond = speed->value();
    panels.stopsAtCleanUps = cleanUps->isChecked();
    appearance.set(static_cast<Appearance::Mode>(mode->currentIndex()), size->value() / 100.0);
  });
  dialog->open();
}

} // namespace irscope::views
