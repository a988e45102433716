#include "views/dialogs/Dialogs.h"
#include "views/look/Appearance.h"
#include "views/window/PanelLayout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace irscope::views {

void askForSettings(PanelLayout &panels, Project &project) {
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
  auto *followsDisk = new QCheckBox("Record and check again when a file changes on disk");
  followsDisk->setChecked(project.followsDisk);
  dialog->form->addRow(followsDisk);
  auto *editor = new QLineEdit(panels.editorCommand);
  editor->setPlaceholderText("the desktop's; or such as code -g %f:%l");
  dialog->form->addRow("Editor for C++", editor);
  QObject::connect(dialog, &QDialog::accepted, &panels, [=, &panels, &project, &appearance] {
    project.followsDisk = followsDisk->isChecked();
    panels.editorCommand = editor->text().trimmed();
    panels.stepsPerSecond = speed->value();
    panels.stopsAtCleanUps = cleanUps->isChecked();
    appearance.set(static_cast<Appearance::Mode>(mode->currentIndex()), size->value() / 100.0);
  });
  dialog->open();
}

} // namespace irscope::views
