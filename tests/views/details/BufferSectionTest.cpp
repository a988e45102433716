#include "support/Driver.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class BufferSectionTest : public QObject {
  Q_OBJECT

private slots:
  void aWalkAlongTheRowsStaysWithTheBuffer() {
    Driver driver(examplePath());
    driver.workspace.select(valueNamed(driver.trace(), "%t"));
    driver.press("Y");
    const QStringList rows = driver.rowsOf("Life of the buffer");
    QCOMPARE(rows.size(), 5);
    VERIFY_CONTAINS(rows[2], "copies %t to %t_copy_buf");
    VERIFY_CONTAINS(rows[4], "Read: tensor.extract on line 13");
    driver.look("buffer");
    driver.clickRow(driver.find<ItemView>("Life of the buffer"), 2);
    QCOMPARE(driver.selectedOpName(), "memref.copy");
    QCOMPARE(driver.rowsOf("Life of the buffer"), rows);
  }
};

IRSCOPE_TEST(BufferSectionTest)
#include "BufferSectionTest.moc"
