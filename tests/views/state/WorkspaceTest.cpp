#include "support/Driver.h"
#include "views/graphs/GraphCanvas.h"
#include "views/ir/IrView.h"
#include "views/ir/SourceEditor.h"

#include <QTextBlock>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

void clickInIr(Driver &driver, const Target &target) {
  auto *view = driver.find<IrView>(kIr);
  driver.click(view->viewport(), view->placeOf(target).value_or(QPoint(-1, -1)));
}

} // namespace

class WorkspaceTest : public QObject {
  Q_OBJECT

private slots:
  void aLoadLeadsBackToItsExtractAndItsLine() {
    Driver driver(casePath("gather"));
    driver.press("End");
    const OpId load = opNamed(driver.workspace.ir(), "memref.load");
    driver.workspace.select(load);
    driver.settle();
    driver.workspace.select({});
    clickInIr(driver, load);
    QCOMPARE(driver.selectedOpName(), "memref.load");
    driver.press("B");
    driver.press("B");
    QCOMPARE(driver.selectedOpName(), "tensor.extract");
    driver.look("2-gather-extract");
    driver.press("L");
    VERIFY_CONTAINS(driver.find<SourceEditor>("Source")->textCursor().block().text(),
                    "%v = tensor.extract %table");
    driver.look("2-gather-source");
  }

  void continueAndReverseContinueStopAtEachCopy() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+B");
    driver.type("memref.copy");
    driver.press("Return");
    QCOMPARE(driver.rowsOf("Steps").value(0), "Op memref.copy | 2 hits");
    driver.press("F5");
    const StepIndex first = driver.workspace.step();
    VERIFY_CONTAINS(driver.headline(), "Bufferize bufferization.alloc_tensor");
    driver.press("F5");
    QVERIFY(driver.workspace.step() > first);
    driver.look("3-break");
    driver.press("F5");
    QCOMPARE(driver.workspace.step(), driver.trace().stepCount());
    driver.press("Shift+F5");
    driver.press("Shift+F5");
    QCOMPARE(driver.workspace.step(), first);
  }

  void continueWaitsForTheHitsOfALargeRecording() {
    Driver driver;
    driver.window.project().request.origin.pipeline = "one-shot-bufferize{copy-before-write}";
    driver.open(chainOfInserts(2000));
    driver.workspace.toggle({BreakOn::OpName, "memref.store"});
    QVERIFY(driver.workspace.hits().steps.empty());
    driver.press("F5");
    QCOMPARE(driver.workspace.step(),
             firstStep(driver.trace(), StepKind::Bufferize, "tensor.insert"));
  }

  void keysStepByRewritePassAndLandmark() {
    Driver driver(examplePath());
    const Trace &trace = driver.trace();
    const auto after = [&](const char *key) {
      driver.press(key);
      return driver.workspace.step();
    };
    QCOMPARE(after("Right"), 1);
    QCOMPARE(after("C"), firstStep(trace, StepKind::CopyInsertion));
    QCOMPARE(after("Ctrl+Right"), firstStep(trace, StepKind::Bufferize));
    const StepIndex hoist = after("H");
    QCOMPARE(hoist, firstStep(trace, StepKind::Hoist));
    driver.look("hoist");
    QCOMPARE(after("Shift+Left"), hoist - 1);
    QVERIFY(trace.step(after("Left")).kind == StepKind::Materialization);
    QCOMPARE(after("Alt+Left"), firstStep(trace, StepKind::Bufferize));
    QCOMPARE(after("Home"), 0);
    auto *timeline = driver.find<QWidget>("timeline");
    driver.click(timeline, QPoint(timeline->width() - 1, 20));
    QCOMPARE(driver.workspace.step(), trace.stepCount());
    driver.press("Ctrl+G");
    driver.type("7");
    QCOMPARE(after("Return"), 7);
    driver.press("Space");
    QTRY_VERIFY(driver.workspace.step() > 7);
  }

  void oneSelectionShowsEverywhereAndFollowsReplacements() {
    Driver driver(examplePath());
    driver.press("C");
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const auto insert =
        nodeWhere(*canvas, [](auto &node) { return node.label == "%new = tensor.insert"; });
    driver.click(canvas, canvas->screenBoxOf(insert.value_or(0)).center().toPoint());
    QCOMPARE(driver.selectedOpName(), "tensor.insert");
    driver.press("End");
    QCOMPARE(driver.selectedOpName(), "memref.store");
    driver.press("Shift+C");
    driver.press("Shift+C");
    const ValueId copy = valueNamed(driver.trace(), "%t_copy");
    clickInIr(driver, copy);
    VERIFY_CONTAINS(driver.find<ItemView>("Alias sets")->currentIndex().data().toString(),
                    "%t_copy ≡ %new");
    VERIFY_CONTAINS(driver.workspace.describe(copy), "Size: 256 B");
    driver.press("End");
    QCOMPARE(driver.trace().valueName(driver.workspace.selectedValue()), "%t_copy_buf");
    VERIFY_CONTAINS(driver.find<ItemView>("Casts and copies")->currentIndex().data().toString(),
                    "alloc | %t_copy_buf");
  }

  void aNewBufferWithNothingCopiedIsNoCopy() {
    Driver driver(casePath("forall-writes-outer-tensor"));
    driver.press("C");
    QVERIFY(driver.workspace.step() > firstStep(driver.trace(), StepKind::CopyInsertion));
  }
};

IRSCOPE_TEST(WorkspaceTest)
#include "WorkspaceTest.moc"
