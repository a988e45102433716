#include "views/ir/IrView.h"
#include "support/Driver.h"
#include "trace/Printer.h"
#include "views/overview/ComparePanel.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QToolTip>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QAccessibleInterface &readerOf(const Driver &driver) {
  return *QAccessible::queryAccessibleInterface(driver.find<IrView>(kIr));
}

QString shownText(const Driver &driver) { return readerOf(driver).text(QAccessible::Value); }

void showTwoPanes(const Driver &driver) {
  driver.find<IrView>(kIr)->setOptions({.panes = IrView::Panes::Two});
}

uint32_t numberOf(const Driver &driver, std::string_view name) {
  const IrView &view = *driver.find<IrView>(kIr);
  const auto row = std::ranges::find_if(view.rows(), [&](const analysis::Row &each) {
    return each.after && driver.trace().opName(each.after->line.op) == name;
  });
  return row == view.rows().end() ? 0 : view.lineNumberOf(row - view.rows().begin(), IrView::After);
}

} // namespace

class IrViewTest : public QObject {
  Q_OBJECT

private slots:
  void textIsCopiedWithItsFullTypes() {
    Driver driver(examplePath());
    driver.press("End");
    driver.press("Ctrl+1");
    driver.press("Ctrl+A");
    driver.press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text() + '\n', cli({"show", sessionOf(examplePath())}).out);
  }

  void linesHaveTheNumbersThatSentencesCite() {
    Driver driver(examplePath());
    driver.press("C");
    VERIFY_CONTAINS(driver.headline(), "tensor.extract on line 13");
    QCOMPARE(numberOf(driver, "tensor.insert"), 5);
    QCOMPARE(numberOf(driver, "bufferization.alloc_tensor"), 5);
    driver.press("Alt+N");
    const QString ir = qt(printIr(driver.workspace.ir()));
    QCOMPARE(numberOf(driver, "linalg.exp"), ir.left(ir.indexOf("linalg.exp")).count('\n') + 1);
  }

  void theCaretSelectsTextAndValuesUntilEscape() {
    Driver driver(examplePath());
    driver.workspace.select(opNamed(driver.workspace.ir(), "tensor.insert"));
    driver.press("Alt+C");
    driver.press("Return");
    QCOMPARE(driver.trace().valueName(driver.workspace.selectedValue()), "%new");
    driver.press("Ctrl+Right");
    driver.press("Ctrl+Shift+Right");
    driver.press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text(), "tensor.insert ");
    driver.look("caret");
    QAccessibleTextInterface &text = *readerOf(driver).textInterface();
    int start = 0;
    int end = 0;
    text.selection(0, &start, &end);
    QCOMPARE(text.text(start, end), "tensor.insert ");
    driver.press("Down");
    driver.press("[");
    QVERIFY(!shownText(driver).contains("linalg.exp"));
    driver.press("]");
    VERIFY_CONTAINS(shownText(driver), "linalg.exp");
    QCOMPARE(driver.workspace.step(), 0);
    driver.press("Esc");
    driver.press("Right");
    QVERIFY(driver.workspace.step() > 0);
  }

  void aScreenReaderGetsEitherSideWithItsMarks() {
    Driver driver(examplePath());
    driver.press("C");
    showTwoPanes(driver);
    driver.press("Alt+C");
    VERIFY_CONTAINS(shownText(driver), QRegularExpression(R"(\n\+ +%t_copy = )"));
    driver.press("Shift+Tab");
    QVERIFY(!shownText(driver).contains("%t_copy"));
    VERIFY_CONTAINS(readerOf(driver).text(QAccessible::Description), "Before");
  }

  void hoveringOverAnOpSaysWhatItDoes() {
    const Driver driver(examplePath());
    const IrView &view = *driver.find<IrView>(kIr);
    const QPoint place =
        view.placeOf(opNamed(driver.workspace.ir(), "tensor.insert")).value_or(QPoint());
    QHelpEvent hover(QEvent::ToolTip, place, view.viewport()->mapToGlobal(place));
    QApplication::sendEvent(view.viewport(), &hover);
    VERIFY_CONTAINS(QToolTip::text(), "Gives a new tensor");
  }

  void shorteningSparesWhatTheStepIsAbout() {
    Driver driver;
    driver.window.project().request.origin.pipeline = "canonicalize";
    driver.open(casePath("materializations"));
    const QString layout = "memref<?xf32, strided<[?], offset: ?>>";
    QVERIFY(!shownText(driver).contains(layout));
    driver.press("C");
    VERIFY_CONTAINS(driver.headline(), "layout");
    VERIFY_CONTAINS(shownText(driver), layout + " to memref<?xf32>");
    driver.look("layout");
  }

  void shorteningSparesTheMapsOfAnOpThatIsDecided() {
    const Driver driver(casePath("wrong-results/diagonal-write"));
    const auto isDecided = [&](const DecisionRow &row) {
      return driver.trace().opName(row.op) == "linalg.generic";
    };
    const auto decisions = driver.trace().rows<DecisionRow>();
    const auto decision = std::ranges::find_if(decisions, isDecided);
    QVERIFY(decision != decisions.end());
    driver.workspace.stepTo(decision->step);
    QTRY_VERIFY(shownText(driver).contains("(d0, d0)"));
  }

  void anyTwoStepsCanBeCompared() {
    Driver driver(examplePath());
    driver.press("P");
    driver.press("End");
    const auto &rows = driver.find<IrView>(kIr)->rows();
    QVERIFY(std::ranges::any_of(rows, [&](const analysis::Row &row) {
      return row.before && row.before->mark == analysis::Mark::Erased &&
             driver.trace().opName(row.before->line.op) == "linalg.exp";
    }));
    driver.look("pinned");
  }

  void selectedTextOutlivesAResizeAndIsCopiedFromItsOwnView() {
    Driver driver(casePath("conflict"));
    forkWith(driver, "symbol-privatize");
    driver.press("End");
    const auto views = driver.find<ComparePanel>("compare")->findChildren<QAbstractScrollArea *>();
    views.at(1)->setFocus();
    driver.press("Ctrl+A");
    driver.window.resize(driver.window.size() - QSize(40, 40));
    driver.settle();
    driver.press("Ctrl+C");
    VERIFY_CONTAINS(QApplication::clipboard()->text(), "func.func private @read_after_write");
  }

  void theLinesThatTheHeadlineCitesAreInViewTogether() {
    Driver driver(
        written("far.mlir",
                "func.func @f(%t: tensor<4xi32>, %v: i32, %i: index) -> (tensor<4xi32>, i32) {\n"
                "%new = tensor.insert %v into %t[%i] : tensor<4xi32>\n" +
                    numbered("vector.print %v : i32", 60) +
                    "\n%old = tensor.extract %t[%i] : tensor<4xi32>\nreturn %new, %old : "
                    "tensor<4xi32>, i32\n}"));
    driver.window.resize(1366, 768);
    driver.press("C");
    VERIFY_CONTAINS(driver.headline(), "tensor.extract on line 63");
    const IrView &view = *driver.find<IrView>(kIr);
    for (const char *op : {"tensor.insert", "tensor.extract"})
      QVERIFY2(view.placeOf(opNamed(driver.workspace.ir(), op)), op);
    driver.look("cited");
  }

  void endShowsTheInputBesideTheResult() {
    Driver driver(examplePath());
    driver.press("End");
    QCOMPARE(driver.workspace.compared(), std::pair(StepIndex{0}, driver.trace().stepCount()));
    QVERIFY(driver.find<IrView>(kIr)->hasBefore());
    driver.look("result");
  }
};

IRSCOPE_TEST(IrViewTest)
#include "IrViewTest.moc"
