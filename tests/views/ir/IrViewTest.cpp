#include "views/ir/IrView.h"
#include "support/Driver.h"
#include "views/panels/ComparePanel.h"

#include <QApplication>
#include <QClipboard>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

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
};

IRSCOPE_TEST(IrViewTest)
#include "IrViewTest.moc"
