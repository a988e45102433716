#include "views/panels/TourBar.h"
#include "support/Driver.h"
#include "views/ir/SourceEditor.h"

#include <QLabel>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class TourBarTest : public QObject {
  Q_OBJECT

private slots:
  void aLessonAsksChecksAndEndsWithAnEdit() {
    Driver driver;
    driver.click(driver.find<QPushButton>("2. A read after a write"));
    auto *tour = driver.find<TourBar>("tour");
    driver.press("PgDown");
    driver.press("PgDown");
    QVERIFY(driver.find<QLabel>("ledger cover")->isVisible());
    driver.look("lesson-asking");
    driver.click(buttonOf(tour, "In place"));
    QVERIFY(!driver.find<QLabel>("ledger cover")->isVisible());
    VERIFY_CONTAINS(labelOf(driver, "tour verdict"), "✗");
    driver.click(buttonOf(tour, "Out of place"));
    VERIFY_CONTAINS(labelOf(driver, "tour verdict"), "✓");
    VERIFY_CONTAINS(driver.headline(), "%t out of place");
    driver.look("lesson-question");
    while (tour->stop() + 1 < tour->stopCount())
      driver.click(driver.find<QPushButton>("tour next"));
    driver.find<SourceEditor>("Source")->setFocus();
    driver.press("Space");
    driver.click(buttonOf(tour, "Run my edit"));
    VERIFY_CONTAINS(labelOf(driver, "tour verdict"), "Not yet");
    driver.click(buttonOf(tour, "Show a solution"));
    VERIFY_CONTAINS(labelOf(driver, "tour verdict"), "Solved");
    driver.look("lesson-solved");
  }

  void notesMakeATourThatIsPresentedAndExported() {
    Driver driver(casePath("conflict"));
    driver.press("C");
    const StepIndex copy = driver.workspace.step();
    driver.workspace.select(valueNamed(driver.trace(), "%t_copy"));
    driver.press("Ctrl+7");
    driver.press("Ctrl+N");
    driver.type("**Look** <img src=x>");
    driver.clickInDialog("Save");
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

    driver.press("Ctrl+Shift+E");
    driver.chooseFile(scratch("tour.html"));
    QCOMPARE(contentsOf(scratch("tour.html")).count("<section"), 2);
    driver.press("Ctrl+R");
    QCOMPARE(driver.workspace.annotations().notes.at(0).step, copy);
  }
};

IRSCOPE_TEST(TourBarTest)
#include "TourBarTest.moc"
