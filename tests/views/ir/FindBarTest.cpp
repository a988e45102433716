#include "support/Driver.h"
#include "views/ir/SourceEditor.h"

#include <QCheckBox>
#include <QLineEdit>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class FindBarTest : public QObject {
  Q_OBJECT

private slots:
  void textIsFoundReplacedAndUndoneAtOnce() {
    Driver driver(examplePath());
    const auto *editor = driver.find<SourceEditor>("Source");
    driver.click(driver.find<QWidget>("source tab"));
    const QString original = editor->toPlainText();
    driver.press("Ctrl+F");
    driver.type("%t");
    QCOMPARE(labelOf(driver, "find count"), "1 of 5");
    driver.press("Shift+F3");
    QCOMPARE(labelOf(driver, "find count"), "5 of 5");
    QCOMPARE(editor->textCursor().blockNumber() + 1, 13);

    driver.press("Ctrl+H");
    driver.find<QWidget>("find bar")->findChildren<QCheckBox *>().back()->click();
    QCOMPARE(labelOf(driver, "find count"), "3 of 3");
    driver.press("Tab");
    driver.type("%input");
    driver.look("replace");
    driver.press("Ctrl+Return");
    QCOMPARE(editor->toPlainText(),
             QString(original).replace("%t[", "%input[").replace("%t:", "%input:"));
    QCOMPARE(qt(driver.window.project().source()), editor->toPlainText());
    driver.press("Esc");
    QVERIFY(!driver.find<QWidget>("find bar")->isVisible());
    driver.press("Ctrl+Z");
    QCOMPARE(editor->toPlainText(), original);
  }

  void oneMatchIsReplacedAtATime() {
    Driver driver(examplePath());
    driver.press("Ctrl+H");
    driver.type("constant 0");
    driver.press("Tab");
    driver.type("constant 0 + constant 0");
    driver.press("Return");
    QCOMPARE(qt(driver.window.project().source()).count("constant 0"), 2);
    driver.find<QLineEdit>("Find in the source")->setText("(nothing");
    QCOMPARE(labelOf(driver, "find count"), "no match");
  }
};

IRSCOPE_TEST(FindBarTest)
#include "FindBarTest.moc"
