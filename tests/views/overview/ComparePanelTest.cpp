#include "views/overview/ComparePanel.h"
#include "support/Driver.h"

#include <QComboBox>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class ComparePanelTest : public QObject {
  Q_OBJECT

private slots:
  void aForkIsComparedAndKept() {
    Driver driver(casePath("gather"));
    driver.press("Ctrl+D");
    driver.press("Ctrl+Shift+F");
    driver.find<QComboBox>("copy-before-write")->setEditText("true");
    driver.clickInDialog("Fork");
    VERIFY_CONTAINS(labelOf(driver, "totals A"), "0 allocations");
    VERIFY_CONTAINS(labelOf(driver, "totals B"), "1 allocation");
    VERIFY_CONTAINS(driver.rowsOf("Differences").at(1), "Only B");

    const Workspace &other = driver.find<ComparePanel>("compare")->other();
    driver.workspace.stepTo(firstStep(driver.trace(), StepKind::Lower));
    driver.settle();
    QCOMPARE(other.step(), firstStep(other.trace(), StepKind::Lower));
    driver.click(driver.find<QToolButton>("compare Keep"));
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.pipeline), "copy-before-write");
    VERIFY_CONTAINS(labelOf(driver, "totals A"), "1 allocation");
    QCOMPARE(driver.workspace.annotations().notes.size(), 1);
    QVERIFY(!driver.find<QWidget>("graph")->isVisible());
    driver.click(driver.find<QToolButton>("compare Close"));
    QVERIFY(driver.find<QWidget>("graph")->isVisible());
  }

  void aForkThatFailsSaysWhy() {
    Driver driver(sessionOf(casePath("loop-swaps-buffers"), {"--preset", "fold"}));
    driver.window.project().fork({.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"},
                                 Project::From::Run);
    driver.settle();
    VERIFY_CONTAINS(driver.rowsOf("Differences").at(1), "B: The pipeline failed in one-shot");
    driver.look("failed-fork");
    driver.click(driver.find<QToolButton>("compare Keep"));
    VERIFY_CONTAINS(driver.headline(), "The pipeline failed");
    VERIFY_CONTAINS(driver.notices(), "The run ended early");
  }

  void twoSavedSessionsAreCompared() {
    Driver driver(sessionOf(casePath("forall-writes-outer-tensor")));
    driver.press("Ctrl+Shift+O");
    driver.chooseFile(sessionOf(casePath("forall-writes-shared-out")));
    VERIFY_CONTAINS(driver.rowsOf("Differences").at(1), "linalg.fill on line 5");
    VERIFY_CONTAINS(driver.headline(), "out of place");
    driver.look("compare");
  }

  void aForkSaysWhetherItComputesTheSame() {
    Driver driver(sessionOf(casePath("hoist-stored-buffer"), {"--cse"}));
    forkWith(driver, "canonicalize");
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Same results");
    forkWith(driver, kHoist);
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Different results");
    driver.look("compare-differs");
  }

  void aSavedSessionIsRunOnlyWhenAsked() {
    Driver driver(sessionOf(casePath("hoist-stored-buffer"), {"--cse"}));
    driver.press("Ctrl+Shift+O");
    driver.chooseFile(sessionOf(casePath("hoist-stored-buffer"), {"-p", kHoist}));
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Do A and B compute the same?");
    driver.clickRow(driver.find<ItemView>("Differences"), 0);
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Different results");
  }
};

IRSCOPE_TEST(ComparePanelTest)
#include "ComparePanelTest.moc"
