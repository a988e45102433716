#include "analysis/memory/Totals.h"
#include "support/Driver.h"
#include "views/state/Suggester.h"

#include <QPlainTextEdit>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class SuggestionsSectionTest : public QObject {
  Q_OBJECT

  static uint32_t copiesIn(const Driver &driver) {
    return analysis::totalsOf({driver.trace(), driver.trace().stepCount()}).copies;
  }

private slots:
  void aFailureOpensAtItsEndAndASuggestionIsApplied() {
    Driver driver(casePath("loop-swaps-buffers"));
    QCOMPARE(driver.workspace.step(), driver.trace().stepCount());
    VERIFY_CONTAINS(driver.headline(), "The pipeline failed in one-shot-bufferize");
    driver.look("failure");
    driver.click(buttonOf(&driver.window, "Find a fix"));
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(), "It compiles");
    driver.clickRow(driver.find<ItemView>("Suggestions"), 0);
    driver.clickInDialog("Compare the runs");
    driver.look("suggestion");
    driver.click(driver.find<QToolButton>("compare Keep"));
    QVERIFY(driver.workspace.recording().outcome.value_or(Outcome{Status::Limit}).status ==
            Status::Ok);
    QCOMPARE(driver.notices(), "");
  }

  void anEditIsShownAppliedAndUndone() {
    const QByteArray original = contentsOf(casePath("edits/shared-fill"));
    const QString file = written("products.mlir", original);
    Driver driver(file);
    const Project &project = driver.window.project();
    const std::string pipeline = project.request.origin.pipeline;
    QCOMPARE(copiesIn(driver), 2U);
    driver.press("Ctrl+T");
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(), "tested");
    driver.look("suggestion-edit");
    driver.clickRow(driver.find<ItemView>("Suggestions"), 0);
    VERIFY_CONTAINS(driver.find<QPlainTextEdit>("The change")->toPlainText(),
                    "+  %q_empty = tensor.empty(%rows)");
    driver.look("suggestion-diff");

    driver.clickInDialog("Apply");
    QCOMPARE(copiesIn(driver), 0U);
    VERIFY_CONTAINS(qt(project.source()), "// the bias");
    QVERIFY(project.hasUnsavedSource());
    QCOMPARE(contentsOf(file), original);
    driver.look("suggestion-applied");

    driver.click(buttonOf(&driver.window, "Undo"));
    QCOMPARE(copiesIn(driver), 2U);
    QCOMPARE(project.source(), original.toStdString());
    QCOMPARE(project.request.origin.pipeline, pipeline);
  }

  void theExampleLosesItsCopy() {
    Driver driver(examplePath());
    driver.press("Ctrl+T");
    driver.clickRow(driver.find<ItemView>("Suggestions"), 1);
    driver.look("example-suggestion");
    driver.clickInDialog("Apply");
    QCOMPARE(copiesIn(driver), 0U);
  }

  void whatWasTypedIsNeverOverwritten() {
    Driver driver(casePath("conflict"));
    Project &project = driver.window.project();
    const std::string original = project.source();
    driver.press("Ctrl+T");
    project.setSource(original + "// typed\n");
    project.suggester->apply(project.suggester->found().at(0));
    QCOMPARE(project.source(), original + "// typed\n");

    project.setSource(original);
    project.suggester->apply(project.suggester->found().at(0));
    driver.settle();
    const std::string typed = project.source() + "// typed\n";
    project.setSource(typed);
    driver.press("Ctrl+Z");
    driver.press("Ctrl+Z");
    QCOMPARE(project.source(), original);
    driver.press("Ctrl+Y");
    driver.press("Ctrl+Y");
    QCOMPARE(project.source(), typed);
  }

  void anEditToOnePartLeavesTheOthers() {
    const QByteArray other = "func.func private @other()\n";
    Driver driver(written("parts.mlir", other + "// -----\n" + contentsOf(casePath("conflict")) +
                                            "// -----\n" + other));
    Project &project = driver.window.project();
    project.selection.part = 2;
    project.rerun();
    driver.settle();
    QCOMPARE(copiesIn(driver), 2U);
    driver.press("Ctrl+T");
    project.suggester->apply(project.suggester->found().at(0));
    driver.settle();
    QCOMPARE(copiesIn(driver), 1U);
    QCOMPARE(qt(project.source()).count("@other"), 2);
  }

  void stoppingKeepsWhatWasFound() {
    Driver driver(casePath("edits/shared-fill"));
    Suggester &suggester = *driver.window.project().suggester;
    connect(&suggester, &Suggester::changed, &suggester, [&] {
      if (!suggester.found().empty())
        suggester.stop();
    });
    driver.press("Ctrl+T");
    QVERIFY(!suggester.found().empty());
    QVERIFY(!suggester.results().isComplete);
  }

  void aChangeThatFreesLiveMemoryIsNotOffered() {
    Driver driver(sessionOf(casePath("wrong-results/suggest-frees-stored"), {"--canonicalize"}));
    driver.press("Ctrl+T");
    const QStringList rows = driver.rowsOf("Suggestions").filter("Add deallocation");
    QCOMPARE(rows.size(), 1);
    QVERIFY2(rows[0].startsWith("unsafe"), qPrintable(rows[0]));
    driver.look("suggestion-unsafe");
  }

  void aSuggestionSaysWhetherItWasRun() {
    Driver driver(casePath("loop-swaps-buffers"));
    driver.press("Ctrl+T");
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(), "Same results");
    driver.look("suggestion-tested");
    Driver unrunnable(written("unrunnable.mlir", R"(
      func.func @square(%t: tensor<64xf32>) -> (tensor<64xf32>, index) {
        %square = arith.mulf %t, %t : tensor<64xf32>
        %lane = gpu.lane_id
        return %square, %lane : tensor<64xf32>, index
      })"));
    unrunnable.press("Ctrl+T");
    VERIFY_CONTAINS(unrunnable.rowsOf("Suggestions").value(0), "unchecked");
  }

  void aSideEffectIsNamed() {
    Driver driver(written("square.mlir", R"(
      func.func @square(%t: tensor<64xf32>) -> tensor<64xf32> {
        %square = arith.mulf %t, %t : tensor<64xf32>
        return %square : tensor<64xf32>
      })"));
    driver.press("Ctrl+T");
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(),
                    "Side effect: it now overwrites argument 0");
    driver.look("suggestion-side-effect");
  }

  void aFileThatFailsIsOfferedAPipelineThatWorks() {
    Driver driver(casePath("loop-swaps-buffers"));
    VERIFY_CONTAINS(driver.notices(), "another one works");
    driver.push("Run that pipeline");
    QVERIFY(driver.workspace.recording().succeeded());
  }

  void applyingOneFixKeepsTheOthers() {
    Driver driver(casePath("copies/roots"));
    const Suggester &suggester = *driver.window.project().suggester;
    driver.press("Ctrl+T");
    const auto single = std::ranges::find(suggester.found(), 1U, &suggest::Suggestion::parts);
    QVERIFY(single != suggester.found().end() && suggester.found().size() > 1);
    const uint32_t copies = copiesIn(driver);
    driver.window.project().suggester->apply(*single);
    driver.settle();
    QVERIFY(copiesIn(driver) < copies && !suggester.found().empty());
  }
};

IRSCOPE_TEST(SuggestionsSectionTest)
#include "SuggestionsSectionTest.moc"
