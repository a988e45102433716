#include "explain/bufferization/Decisions.h"
#include "support/Driver.h"
#include "views/ir/IrView.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class LedgerSectionTest : public QObject {
  Q_OBJECT

private slots:
  void theReadBehindBertsCostliestCopyIsOneClickAway() {
    if (modelPath("bert").isEmpty())
      QSKIP("IRSCOPE_CORPUS does not name a corpus.");
    Driver driver(modelPath("bert"));
    driver.press("End");
    const analysis::Entry costliest =
        *std::ranges::min_element(driver.workspace.analyses().ledger, analysis::costsMore);
    const DecisionRow *decision = analysis::decisionAt(driver.trace(), costliest.reason.step);
    QVERIFY(costliest.copies() && decision && exists(decision->read));

    auto *ledger = driver.find<ItemView>("Casts and copies");
    driver.clickRow(ledger, 0);
    QVERIFY(driver.workspace.selection() == explain::Target(costliest.op));
    driver.look("1-bert-copy");

    QVERIFY(driver.find<IrView>(kIr)->placeOf(decision->read));
  }
};

IRSCOPE_TEST(LedgerSectionTest)
#include "LedgerSectionTest.moc"
