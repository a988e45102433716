#include "support/Driver.h"

#include <QAction>
#include <QShortcut>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class CommandsTest : public QObject {
  Q_OBJECT

private slots:
  void everyCommandHasAnIdAndKeysOfItsOwn() {
    const Driver driver;
    QSet<QString> ids{""};
    QSet<QKeySequence> taken;
    for (const QAction *action : driver.window.actions()) {
      QVERIFY2(!ids.contains(action->objectName()) && !action->shortcut().isEmpty(),
               qPrintable(action->text()));
      ids << action->objectName();
      for (const QKeySequence &keys : action->shortcuts()) {
        QVERIFY2(!taken.contains(keys) && keys[0].key() != Qt::Key_unknown,
                 qPrintable(action->text()));
        taken << keys;
      }
    }
    for (const QShortcut *key : driver.window.findChildren<QShortcut *>())
      for (const QKeySequence &keys : key->keys())
        QVERIFY2(key->context() != Qt::WindowShortcut || !taken.contains(keys),
                 qPrintable(key->whatsThis()));
    QVERIFY(ids.size() > 50);
    QVERIFY(std::ranges::count_if(kCommands,
                                  [](const CommandRow &row) { return !row.id.empty(); }) <= 70);
  }

  void noCommandIsFoundByItsLabel() {
    Driver driver(examplePath());
    for (QAction *action : driver.window.actions())
      action->setText("Befehl");
    driver.press("Ctrl+K");
    driver.type("step.next-hoist");
    driver.press("Return");
    VERIFY_CONTAINS(driver.headline(), "Hoist %tmp_buf");
    driver.press("Home");
    driver.press("Space");
    QTRY_VERIFY(driver.workspace.step() > 1);
  }

  void aCommandWaitsForWhatItNeeds() {
    Driver driver;
    const Commands &commands = driver.window.commands();
    QVERIFY(commands.action("file.open")->isEnabled() &&
            !commands.action("step.last")->isEnabled());
    driver.open(examplePath());
    QVERIFY(commands.action("step.last")->isEnabled() &&
            !commands.action("selection.why")->isEnabled());
    driver.workspace.select(opNamed(driver.workspace.ir(), "linalg.exp"));
    QVERIFY(commands.action("selection.why")->isEnabled());
  }
};

IRSCOPE_TEST(CommandsTest)
#include "CommandsTest.moc"
