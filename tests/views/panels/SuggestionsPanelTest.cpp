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
};

IRSCOPE_TEST(SuggestionsPanelTest)
#include "SuggestionsPanelTest.moc"
