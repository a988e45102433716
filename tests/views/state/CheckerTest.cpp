#include "support/Driver.h"
#include "views/ir/IrView.h"

#include <QApplication>
#include <QComboBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QToolButton>
#include <QToolTip>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QString miscompiled() {
  return sessionOf(casePath("wrong-results/while-if-twice"), {"--cse", "--canonicalize"});
}

QString verdictOf(const Driver &driver) { return driver.find<QPushButton>("verdict")->text(); }

QString textOf(const Driver &driver, const char *name) {
  const auto *label = driver.find<QWidget>(name);
  return label->isVisible() ? label->accessibleName() : "";
}

QString tipOver(const Driver &driver, ValueId value) {
  QWidget *viewport = driver.find<IrView>(kIr)->viewport();
  const QPoint place = driver.find<IrView>(kIr)->placeOf(value).value_or(QPoint());
  QHelpEvent hover(QEvent::ToolTip, place, viewport->mapToGlobal(place));
  QApplication::sendEvent(viewport, &hover);
  return QToolTip::text();
}

constexpr auto kScale = R"(func.func @scale(%x: i32, %t: tensor<2xi32>) -> tensor<2xi32> {
  %s = tensor.splat %x : tensor<2xi32>
  %product = arith.muli %s, %t : tensor<2xi32>
  %again = arith.muli %s, %t : tensor<2xi32>
  %sum = arith.addi %product, %again : tensor<2xi32>
  return %sum : tensor<2xi32>
})";

} // namespace

class CheckerTest : public QObject {
  Q_OBJECT

private slots:
  void oneClickOnTheVerdictShowsTheGuiltyStepWithItsValues() {
    Driver driver(miscompiled());
    driver.press("F6");
    VERIFY_CONTAINS(verdictOf(driver), "changes the results");
    QCOMPARE(driver.workspace.step(), 0);
    driver.click(driver.find<QPushButton>("verdict"));
    VERIFY_CONTAINS(driver.headline(), "WhileMoveIfDown");
    VERIFY_CONTAINS(textOf(driver, "headline verdict"), "500");
    QCOMPARE(textOf(driver, "run before"), "@main() returned 12");
    QCOMPARE(textOf(driver, "run after"), "@main() returned 500");
    driver.look("check");
    driver.press("Home");
    QCOMPARE(textOf(driver, "headline verdict"), "");
  }

  void theTimelineMarksTheGuiltyStep() {
    Driver driver(miscompiled());
    auto *timeline = driver.find<QWidget>("timeline");
    const auto redPixel = [&]() -> std::optional<QPoint> {
      const QImage image = timeline->grab().toImage();
      for (int x = 0; x < image.width(); ++x)
        for (int y = 0; y < image.height(); ++y)
          if (image.pixelColor(x, y) == theme().foreground(Tone::Bad))
            return QPoint(x + 1, y);
      return std::nullopt;
    };
    QVERIFY(!redPixel());
    driver.press("F6");
    QVERIFY(redPixel());
    driver.click(timeline, redPixel());
    VERIFY_CONTAINS(driver.headline(), "WhileMoveIfDown");
  }

  void savedResultsShowWithoutRunningAnything() {
    Driver driver(miscompiled());
    driver.press("F6");
    VERIFY_CONTAINS(driver.window.windowTitle(), "•");
    driver.press("Ctrl+Shift+S");
    driver.chooseFile(scratch("checked.irscope"));
    QVERIFY(!driver.window.windowTitle().contains("•"));

    const FakeWorker worker("touch \"$0.ran\"");
    Driver colleague(scratch("checked.irscope"));
    QCOMPARE(verdictOf(colleague), verdictOf(driver));
    colleague.press("V");
    QCOMPARE(textOf(colleague, "run after"), "@main() returned 500");
    VERIFY_CONTAINS(
        QString(contentsOf(exported("export", scratch("checked.irscope"), "page.html"))),
        "is now 500");
    QVERIFY(!QFile::exists(scratch("evaluator.sh.ran")));
  }

  void myOwnArgumentsAreRunAndHoveringShowsWhatAValueHeld() {
    Driver driver(sessionOf(written("scale.mlir", kScale), {"--cse"}));
    driver.press("Shift+F6");
    driver.find<QLineEdit>("argument 0")->setText("3 : i32");
    QVERIFY(!buttonOf(QApplication::activeModalWidget(), "Check")->isEnabled());
    driver.find<QLineEdit>("argument 1")->setText("dense<[5, 7]> : tensor<2xi32>");
    driver.look("check-arguments");
    driver.clickInDialog("Check");
    QCOMPARE(verdictOf(driver), "✓ Same results");
    driver.press("V");
    QCOMPARE(textOf(driver, "run after"), "@scale(3, [5, 7]) returned [30, 42]");
    VERIFY_CONTAINS(tipOver(driver, valueNamed(driver.trace(), "%product")), "[15, 21]");
    driver.look("check-same");
  }

  void anArgumentThatDoesNotFitIsNamed() {
    Driver driver(sessionOf(written("scale.mlir", kScale), {"--cse"}));
    driver.window.project().checker.options.arguments = {"3 : i32", "<b>oops"};
    driver.press("F6");
    VERIFY_CONTAINS(driver.notices(), "<b>oops");
    QCOMPARE(verdictOf(driver), "Check the results");
  }

  void aReplacedValueThatChangedIsMarked() {
    const Driver driver(miscompiled());
    const std::string &session = *driver.workspace.document()->bytes;
    const CheckResult check = client::checkSession(session, {.previews = true});
    QVERIFY(check.before && check.after);
    const auto commentFor = [&](const RunResult &run, const RunResult &other, const char *name) {
      const Snapshot ir(driver.trace(), run.step);
      return commentOn(ir, opNamed(ir, name), run, &other);
    };
    const ValueComment loop = commentFor(*check.after, *check.before, "scf.while");
    VERIFY_CONTAINS(qt(loop.text), "// 4, 500, ");
    QVERIFY(loop.differs && commentFor(*check.before, *check.after, "scf.while").differs);
    QVERIFY(!commentFor(*check.after, *check.before, "arith.cmpi").differs);
  }

  void anInputThatFaultsBlamesNoStep() {
    Driver driver(written("faulty.mlir", R"(func.func @main() -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  %x = memref.load %m[] : memref<i32>
  return %x : i32
})"));
    driver.press("F6");
    QCOMPARE(verdictOf(driver), "✗ The input faults");
    driver.press("V");
    QCOMPARE(driver.workspace.step(), 0);
    QCOMPARE(driver.selectedOpName(), "memref.load");
    driver.look("check-input-faults");
  }

  void anyStepCanBeRun() {
    Driver driver(casePath("hoist-stored-buffer"));
    driver.press("F7");
    QCOMPARE(textOf(driver, "run after"), "@main() printed 0 1 2");
  }

  void aCancelKeepsTheFormerVerdictAndAnotherRunDropsIt() {
    Driver driver(miscompiled());
    driver.press("F6");
    const QString verdict = verdictOf(driver);
    std::optional<FakeWorker> worker("exec sleep 600");
    driver.window.commands().trigger("check.run");
    QTRY_VERIFY(driver.find<QWidget>("Progress")->isVisible());
    driver.click(driver.find<QPushButton>("cancel"));
    QCOMPARE(verdictOf(driver), verdict);
    worker.reset();
    driver.window.commands().trigger("check.run");
    driver.press("Ctrl+R");
    QCOMPARE(verdictOf(driver), "Check the results");
  }

  void anUnsafeHoistIsDemonstrated_data() {
    QTest::addColumn<QString>("outcome");
    QTest::newRow("hoist-past-dealloc") << "use after free";
    QTest::newRow("hoist-stored-buffer") << "printed 2 2 2";
  }
  void anUnsafeHoistIsDemonstrated() {
    QFETCH(const QString, outcome);
    Driver driver(sessionOf(casePath(QTest::currentDataTag()), {"-p", kHoist}));
    driver.press("Ctrl+3");
    driver.click(driver.find<QToolButton>("findings Run"));
    QCOMPARE(driver.trace().step(driver.workspace.step()).kind, StepKind::Hoist);
    QCOMPARE(textOf(driver, "run before"), "@main() printed 0 1 2");
    VERIFY_CONTAINS(textOf(driver, "run after"), outcome);
    driver.look(QTest::currentDataTag());
  }

  void aHoistOutOfAParallelLoopIsShownToRace() {
    Driver driver(sessionOf(casePath("hoisting"), {"-p", kHoist}));
    driver.press("F8");
    VERIFY_CONTAINS(textOf(driver, "run after"), "@inside_affine_parallel(");
    VERIFY_CONTAINS(textOf(driver, "run after"), "Fault: race");
    driver.look("hoist-race");
  }
};

IRSCOPE_TEST(CheckerTest)
#include "CheckerTest.moc"
