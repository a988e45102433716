#include "views/lesson/TourBar.h"
#include "support/Driver.h"

#include <QLabel>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class TourBarTest : public QObject {
  Q_OBJECT

private slots:
  void notesMakeATourThatIsPresentedAndExported() {
    Driver driver(casePath("conflict"));
    driver.press("C");
    const StepIndex copy = driver.workspace.step();
    driver.workspace.select(valueNamed(driver.trace(), "%t_copy"));
    driver.press("Ctrl+6");
    driver.press("Ctrl+N");
    driver.type("**Look** <img src=x>");
    driver.push("Save the note");
    driver.press("Esc");
    driver.press("End");
    driver.press("Ctrl+D");

    driver.press("Ctrl+F5");
    QVERIFY(driver.window.isFullScreen());
    QCOMPARE(driver.workspace.step(), copy);
    QCOMPARE(driver.trace().valueName(driver.workspace.selectedValue()), "%t_copy");
    QVERIFY(driver.find<QWidget>("ledger")->isVisible() &&
            !driver.find<QWidget>("steps")->isVisible());
    QCOMPARE(labelOf(driver, "tour text"), "<p><b>Look</b> &lt;img src=x&gt;</p>");
    driver.look("presenting");
    driver.press("Right");
    QCOMPARE(driver.workspace.step(), driver.trace().stepCount());
    driver.press("Esc");
    QVERIFY(!driver.window.isFullScreen() && driver.find<QWidget>("steps")->isVisible());

    driver.chooseExport("A web page");
    driver.chooseFile(scratch("tour.html"));
    QCOMPARE(contentsOf(scratch("tour.html")).count("<section"), 2);
    driver.press("Ctrl+R");
    QCOMPARE(driver.workspace.annotations().notes.at(0).step, copy);
  }
};

IRSCOPE_TEST(TourBarTest)
#include "TourBarTest.moc"
