#include "support/Driver.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class HoistingPanelTest : public QObject {
  Q_OBJECT

private slots:
  void whatHadNowhereToGoIsFolded() {
    Driver driver(examplePath());
    QStringList rows = driver.rowsOf("Hoisting");
    QCOMPARE(rows.size(), 2);
    VERIFY_CONTAINS(rows[0], "%tmp_buf");
    QCOMPARE(rows[1], "▸ 1 allocation had nowhere to go");
    driver.clickRow(driver.find<ItemView>("Hoisting"), 1);
    rows = driver.rowsOf("Hoisting");
    QCOMPARE(rows.size(), 3);
    VERIFY_CONTAINS(rows[2], "stays | %t_copy_buf");
  }
};

IRSCOPE_TEST(HoistingPanelTest)
#include "HoistingPanelTest.moc"
