#include "support/Driver.h"
#include "support/PatternPlugin.h"
#include "views/ir/SourceEditor.h"
#include "views/overview/ComparePanel.h"

#include <QClipboard>
#include <QComboBox>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

/// The plugin's pass has run on its case.
void openWithPlugin(Driver &driver, const QString &plugin, const char *pass = "shift") {
  driver.workspace.worker.passPlugins = {plugin.toStdString()};
  driver.window.project().request.origin.pipeline = pass;
  driver.open(casePath("debugging/average"));
}

QString verdictIn(const Driver &driver) { return driver.find<QPushButton>("verdict")->text(); }

} // namespace

class SteererTest : public QObject {
  Q_OBJECT

private slots:
  void oneButtonOverrulesADecisionAndIsUndone() {
    Driver driver(examplePath());
    driver.press("C");
    driver.look("steer-before");
    driver.push("Write in place anyway");
    driver.look("steer-fork");
    VERIFY_CONTAINS(driver.headline(), "An override has tensor.insert on line 5 use %t in place");
    VERIFY_CONTAINS(labelOf(driver, "totals A"), "with 1 override, 0 copies");
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Different results");
    VERIFY_CONTAINS(verdictIn(driver), "✗");
    QCOMPARE(driver.rowsOf("Steps").filter("override | Use operand 1 of tensor.insert").size(), 1);
    driver.press("Ctrl+Z");
    QVERIFY(driver.workspace.recording().origin.overrides.empty());
    QCOMPARE(driver.workspace.analyses().counts.copies, 1);
  }

  void aMiscompileLeadsToItsLineAndIsCuredBySkipping() {
    Driver driver;
    openWithPlugin(driver, built("libpattern-plugin.so"), "div-to-shift");
    driver.press("F6");
    driver.press("V");
    driver.push("Show the C++");
    driver.look("steer-cpp");
    QCOMPARE(driver.find<SourceEditor>("C++ source")->textCursor().blockNumber() + 1,
             lineOfPlugin("replaces"));
    driver.click(driver.find<QToolButton>("Copy the debugger's command"));
    VERIFY_CONTAINS(QApplication::clipboard()->text(),
                    QString(" --step %1 --load-pass-plugin '").arg(driver.workspace.step()));
    driver.workspace.worker.compiler = "my-opt";
    driver.click(driver.find<QToolButton>("Copy the debugger's command"));
    VERIFY_CONTAINS(QApplication::clipboard()->text(), " --compiler 'my-opt'");
    driver.workspace.worker.compiler.clear();
    driver.push("Skip this step");
    driver.look("steer-skipped");
    QCOMPARE(verdictIn(driver), "✓ Same results");
  }

  void aRebuiltPluginDropsTheVerdictAndIsCheckedAgain() {
    const QByteArray library = contentsOf(built("libpattern-plugin.so"));
    Driver driver;
    openWithPlugin(driver, written("rebuilt.so", library));
    driver.press("F6");
    written("rebuilt.so", library + ' ');
    QTRY_VERIFY_WITH_TIMEOUT(driver.notices().contains("rebuilt.so has changed on disk"), 30'000);
    QCOMPARE(verdictIn(driver), "Check the results");
    driver.push("Always do that");
    VERIFY_CONTAINS(verdictIn(driver), "✗");
    const std::shared_ptr<Document> former = driver.workspace.document();
    written("rebuilt.so", library);
    QTRY_VERIFY_WITH_TIMEOUT(
        driver.workspace.document() != former && driver.workspace.evaluation().check, 30'000);
  }

  void theOverviewTimesThePatternsAndTheHeadlineHasTheirOutput() {
    Driver driver;
    openWithPlugin(driver, built("libpattern-plugin.so"));
    driver.workspace.stepTo(firstStep(driver.trace(), StepKind::Attempt));
    driver.settle();
    VERIFY_CONTAINS(driver.headline(),
                    QRegularExpression("^SlowAndTalkative does not apply.*\n.*\nprinted: to errs"));
    driver.look("steer-printed");
    driver.press("Ctrl+3");
    driver.click(driver.find<QToolButton>("compile-time Measure"));
    driver.look("steer-time");
    QCOMPARE(driver.rowsOf("Compile time").filter("SlowAndTalkative · 0 of").size(), 1);
  }

  void aForkFromAStepRunsOnlyThePassesThatAreLeft() {
    Driver driver(examplePath());
    driver.press("H");
    driver.press("Ctrl+Shift+F");
    driver.find<QComboBox>("fork input")->setCurrentIndex(1);
    driver.clickInDialog("Fork");
    QCOMPARE(driver.find<ComparePanel>("compare")->other().recording().origin.pipeline,
             "builtin.module(func.func(convert-linalg-to-loops))");
    QCOMPARE(driver.rowsOf("Differences").value(1), "The two runs decide alike.");
  }

  void aStudentOverrulesTheAnalysis() {
    Driver driver;
    driver.window.project().openLesson("overruling");
    driver.settle();
    driver.press("Right");
    driver.look("steer-lesson");
    driver.push("Write in place anyway");
    VERIFY_CONTAINS(verdictIn(driver), "✗");
    driver.look("steer-lesson-fork");
    driver.push("Back to the lesson");
    QCOMPARE(labelOf(driver, "lesson title"), "Is the analysis too careful?");
  }
};

IRSCOPE_TEST(SteererTest)
#include "SteererTest.moc"
