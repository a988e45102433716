#include "support/Driver.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class HoistingSectionTest : public QObject {
  Q_OBJECT

private slots:
  void whatHadNowhereToGoIsFolded() {
    Driver driver(examplePath());
    QCOMPARE(driver.rowsOf("Hoisting"), QStringList());
    driver.press("End");
    QStringList rows = driver.rowsOf("Hoisting");
    QCOMPARE(rows.size(), 2);
    VERIFY_CONTAINS(rows[0], "%tmp_buf in @f");
    QCOMPARE(rows[1], "▸ 1 allocation had nowhere to go");
    driver.clickRow(driver.find<ItemView>("Hoisting"), 1);
    rows = driver.rowsOf("Hoisting");
    QCOMPARE(rows.size(), 3);
    VERIFY_CONTAINS(rows[1], "stays | %t_copy_buf");
  }
};

IRSCOPE_TEST(HoistingSectionTest)
#include "HoistingSectionTest.moc"
