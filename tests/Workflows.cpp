// Opening, saving, forking and teaching, in the real window.

#include "support/Driver.h"
#include "trace/Printer.h"
#include "views/ir/SourceEditor.h"
#include "views/panels/ComparePanel.h"
#include "views/panels/MemoryCharts.h"
#include "views/panels/TourBar.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QString labelOf(const Driver &driver, const char *name) {
  auto *label = driver.find<QWidget>(name);
  const auto *elided = dynamic_cast<ElidedLabel *>(label);
  return elided ? elided->text() : qobject_cast<QLabel *>(label)->text();
}

} // namespace

class Workflows : public QObject {
  Q_OBJECT

private slots:
  void aDroppedModelIsSteppedSavedAndReopened() {
    const QString model =
        modelPath("resnet50").isEmpty() ? casePath("calls") : modelPath("resnet50");
    Driver driver;
    driver.look("start");
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(model)});
    QDragEnterEvent enter({50, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &drop);
    driver.settle();
    const StepIndex lowering = firstStep(driver.trace(), StepKind::Lower);
    driver.workspace.stepTo(lowering);
    driver.press("Right");
    driver.press("Left");
    QCOMPARE(driver.workspace.step(), lowering);
    driver.look("model-lowering");
    const QString headline = driver.headline();
    const std::string ir = printIr(driver.workspace.ir());

    driver.press("Ctrl+D");
    driver.workspace.toggle({BreakOn::Pass, "canonicalize"});
    driver.press("Ctrl+Shift+S");
    driver.chooseFile(scratch("saved.irscope"));
    const Driver colleague(scratch("saved.irscope"));
    QCOMPARE(colleague.headline(), headline);
    QVERIFY(printIr(colleague.workspace.ir()) == ir);
    QCOMPARE(colleague.workspace.annotations().breakpoints.size(), 1);
  }

  void theChooserAndTheFormChangeThePipeline() {
    Driver driver(casePath("gather"));
    QMenu *menu = driver.find<QToolButton>("pipeline chooser")->menu();
    menu->popup({});
    driver.click(menu, menu->actionGeometry(menu->actions().at(2)).center());
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.pipeline), "affine");

    driver.press("Ctrl+E");
    auto *editor = driver.find<QPlainTextEdit>("Pipeline");
    QTRY_VERIFY(editor->accessibleDescription().startsWith("Completes"));
    driver.press("Ctrl+End");
    driver.press("Left");
    driver.type(",symbol-dc");
    driver.press("Return");
    driver.click(driver.find<QCheckBox>("copy-before-write"), QPoint(8, 8));
    driver.look("pipeline");
    driver.click(buttonOf(editor->window(), "Run"));
    const QString pipeline = qt(driver.workspace.recording().origin.pipeline);
    QVERIFY2(pipeline.endsWith(",symbol-dce)") && pipeline.contains(" copy-before-write}"),
             qPrintable(pipeline));
  }

  void aPipelineTypoIsNotBlamedOnTheSource() {
    Driver driver(casePath("gather"));
    driver.window.project().request.origin.pipeline = "builtin.module(cse,bogus)";
    driver.press("Ctrl+R");
    QVERIFY2(driver.notices().startsWith("The pipeline cannot be read: 'bogus' does not refer"),
             qPrintable(driver.notices()));
    QVERIFY(!driver.find<QWidget>("source")->isVisible());
  }

  void aForkIsComparedAndKept() {
    Driver driver(casePath("gather"));
    driver.press("Ctrl+D");
    driver.press("Ctrl+Shift+F");
    driver.click(driver.find<QCheckBox>("copy-before-write"), QPoint(8, 8));
    driver.clickInDialog("Fork");
    VERIFY_CONTAINS(labelOf(driver, "totals A"), "0 allocations");
    VERIFY_CONTAINS(labelOf(driver, "totals B"), "1 allocation");
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "Only B");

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
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "B: The pipeline failed in one-shot");
    driver.look("failed-fork");
    driver.click(driver.find<QToolButton>("compare Keep"));
    VERIFY_CONTAINS(driver.headline(), "The pipeline failed");
    VERIFY_CONTAINS(driver.notices(), "The run ended early");
  }

  void theIrOfAStepIsANewInput() {
    Driver driver(casePath("conflict"));
    driver.press("C");
    driver.press("Ctrl+Shift+F");
    driver.find<QComboBox>("fork input")->setCurrentIndex(1);
    driver.clickInDialog("Fork");
    VERIFY_CONTAINS(qt(driver.find<ComparePanel>("compare")->other().recording().origin.input),
                    "%t_copy = bufferization.alloc_tensor");
  }

  void twoSavedSessionsAreCompared() {
    Driver driver(sessionOf(casePath("forall-writes-outer-tensor")));
    driver.press("Ctrl+Shift+O");
    driver.chooseFile(sessionOf(casePath("forall-writes-shared-out")));
    VERIFY_CONTAINS(driver.rowsOf("Differences").first(), "linalg.fill on line 5");
    VERIFY_CONTAINS(driver.headline(), "out of place");
    driver.look("compare");
  }

  void aFailureOpensAtItsEndAndASuggestionIsApplied() {
    Driver driver(casePath("loop-swaps-buffers"));
    QCOMPARE(driver.workspace.step(), driver.trace().stepCount());
    VERIFY_CONTAINS(driver.headline(), "The pipeline failed in one-shot-bufferize");
    driver.look("failure");
    driver.click(buttonOf(&driver.window, "Suggest changes"));
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(), "it compiles");
    driver.clickRow(driver.find<ItemView>("Suggestions"), 0);
    driver.look("suggestion");
    driver.click(driver.find<QToolButton>("compare Keep"));
    QVERIFY(driver.workspace.recording().outcome.value_or(Outcome{Status::Limit}).status ==
            Status::Ok);
    QCOMPARE(driver.notices(), "");
  }

  void theWindowOutlivesACrashAndACancel() {
    Driver driver(casePath("crash-in-bufferize"));
    VERIFY_CONTAINS(driver.headline(), "SIGSEGV");
    driver.look("crash");
    driver.window.open(casePath("slow-analysis"));
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.project().name() == "slow-analysis.mlir" &&
                                 driver.trace().stepCount() > 0,
                             60'000);
    driver.click(driver.find<QPushButton>("cancel"));
    VERIFY_CONTAINS(driver.headline(), "Cancelled");
    QVERIFY(driver.trace().stepCount() > 0);
  }

  void thePlotLeadsToWhereCostCameIn() {
    Driver driver(testFile("../resources/example.mlir"));
    driver.press("End");
    QCOMPARE(driver.find<LifetimeChart>("Buffer lifetimes")->accessibleDescription(),
             "2 buffers, peak 512 B");
    driver.click(driver.find<QToolButton>("memory Plot"));
    auto *plot = driver.find<CostPlot>("Cost over the steps");
    driver.click(plot, QPoint(plot->width() * 60 / 100, 10));
    VERIFY_CONTAINS(driver.headline(), "still reads");
    driver.look("plot");
  }

  void aLogOpensAtItsFirstDump() {
    const Driver driver(logOfOneDump());
    QCOMPARE(driver.workspace.step(), 1);
  }

  void olderSyntaxIsUpgradedInTheEditorOnly() {
    const QByteArray old = contentsOf(casePath("conflict")).replace("func.func", "func");
    Driver driver(written("old.mlir", old));
    driver.look("old-syntax");
    driver.click(buttonOf(&driver.window, "Upgrade it here"));
    QVERIFY(driver.trace().stepCount() > 0);
    QCOMPARE(contentsOf(scratch("old.mlir")), old);
  }

  void aDamagedSessionLeavesWhatWasOpen() {
    Driver driver(casePath("conflict"));
    QByteArray bytes = contentsOf(testFile("sessions/format-1.irscope"));
    bytes[bytes.size() / 2] = static_cast<char>(~bytes[bytes.size() / 2]);
    driver.open(written("damaged.irscope", bytes));
    VERIFY_CONTAINS(driver.notices(), "the session is damaged");
    QCOMPARE(driver.window.project().name(), "conflict.mlir");
  }

  void aLessonAsksChecksAndEndsWithAnEdit() {
    Driver driver;
    driver.click(driver.find<QPushButton>("2. A read after a write"));
    auto *tour = driver.find<TourBar>("tour");
    driver.press("PgDown");
    driver.press("PgDown");
    QVERIFY(driver.find<QLabel>("ledger veil")->isVisible());
    driver.look("lesson-asking");
    driver.click(buttonOf(tour, "In place"));
    QVERIFY(!driver.find<QLabel>("ledger veil")->isVisible());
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

QTEST_MAIN(Workflows)
#include "Workflows.moc"
