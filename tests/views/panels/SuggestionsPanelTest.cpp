#include "support/Driver.h"

#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class SuggestionsPanelTest : public QObject {
  Q_OBJECT

private slots:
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
    qputenv("IRSCOPE_EVALUATOR", scratch("absent").toUtf8());
    const auto restore = qScopeGuard([] { qunsetenv("IRSCOPE_EVALUATOR"); });
    driver.press("Ctrl+T");
    VERIFY_CONTAINS(driver.rowsOf("Suggestions").first(), "unchecked");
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
};

IRSCOPE_TEST(SuggestionsPanelTest)
#include "SuggestionsPanelTest.moc"
