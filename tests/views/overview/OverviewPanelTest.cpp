#include "support/Driver.h"

#include <QDockWidget>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QWidget *cardAbout(const Driver &driver, const QString &words) {
  for (QWidget *card : driver.window.findChildren<QWidget *>("group"))
    if (card->accessibleName().contains(words))
      return card;
  return nullptr;
}

QString wordsOf(const QWidget *card, const char *label) {
  return card->findChild<QWidget *>(label)->accessibleName();
}

} // namespace

class OverviewPanelTest : public QObject {
  Q_OBJECT

private slots:
  void onlyALargeInputOpensOnIt() {
    Driver driver(chainOfInserts(100));
    const auto *overview = driver.find<QWidget>("overview");
    const auto *steps = driver.find<QDockWidget>("steps dock");
    QVERIFY(overview->isVisible() && !steps->isVisible());
    QCOMPARE(labelOf(driver, "Copies figure"), "0");
    QVERIFY(!driver.find<QPushButton>("overview search")->isVisible());
    driver.press("Right");
    QVERIFY(!overview->isVisible() && steps->isVisible());
    driver.press("Ctrl+3");
    QVERIFY(overview->isVisible() && driver.workspace.step() == 0);
    driver.open(examplePath());
    QVERIFY(!overview->isVisible() && steps->isVisible());
  }

  void aCauseLeadsToItsOpsAndItsDecision() {
    Driver driver(casePath("copies/roots"));
    driver.press("Ctrl+3");
    driver.look("overview");
    QCOMPARE(labelOf(driver, "Copies figure"), "5");
    QWidget *card = cardAbout(driver, "2 linalg.matmul ops write into the constant %zero");
    QVERIFY(card);
    VERIFY_CONTAINS(wordsOf(card, "fix"), "Not tried: Fill a new tensor instead");
    driver.click(card->findChild<QToolButton *>("Show the costliest"));
    QCOMPARE(driver.selectedOpName(), "linalg.matmul");
    driver.click(card->findChild<QToolButton *>("List all"));
    QCOMPARE(card->findChild<QTreeView *>()->model()->rowCount(), 4);
    driver.look("overview-list");
    driver.click(card->findChild<QToolButton *>("Go to the decision"));
    QVERIFY(!card->isVisible());
    VERIFY_CONTAINS(driver.headline(), "%zero");
  }

  void aFixIsTestedAppliedAndUndone() {
    Driver driver(casePath("copies/tile-of-outer-tensor"));
    driver.press("Ctrl+3");
    QCOMPARE(labelOf(driver, "Result figure"), "Not checked");
    driver.click(driver.find<QPushButton>("overview check"));
    QCOMPARE(labelOf(driver, "Result figure"), "Same as the input");
    driver.click(driver.find<QPushButton>("overview search"));
    const QWidget *card = cardAbout(driver, "loop's argument");
    QVERIFY(card);
    VERIFY_CONTAINS(wordsOf(card, "effect"), "Removes 1 of 1 copy · ✓");
    driver.look("overview-fix");
    driver.click(buttonOf(card, "Apply"));
    QVERIFY(driver.find<QWidget>("overview")->isVisible() && !cardAbout(driver, "loop's argument"));
    QCOMPARE(labelOf(driver, "Copies figure"), "1 → 0");
    driver.look("overview-applied");
    driver.click(buttonOf(driver.find<QWidget>("overview"), "Undo"));
    QVERIFY(cardAbout(driver, "loop's argument"));
  }

  void thePlotLeadsToWhereCostCameIn() {
    Driver driver(examplePath());
    driver.press("Ctrl+3");
    driver.click(driver.find<QToolButton>("overview Plot"));
    driver.look("plot");
    auto *plot = driver.find<QWidget>("Cost over the steps");
    driver.click(plot, QPoint(plot->width() * 35 / 100, 10));
    VERIFY_CONTAINS(driver.headline(), "still reads");
  }

  void theMostHarmfulFindingsComeFirstAndLikeOnesAreOneRow() {
    Driver driver(casePath("hoisting"));
    driver.press("Ctrl+3");
    driver.look("overview-unsafe");
    QCOMPARE(labelOf(driver, "Result figure"), "Unsafe");
    const QStringList rows = driver.rowsOf("Findings");
    QVERIFY2(rows.value(0).startsWith("unsafe"), qPrintable(rows.join('\n')));
    QVERIFY(rows.size() < std::ssize(driver.workspace.analyses().findings));
  }
};

IRSCOPE_TEST(OverviewPanelTest)
#include "OverviewPanelTest.moc"
