#include "support/Driver.h"

#include <QClipboard>
#include <QPlainTextEdit>

using namespace irscope;
using namespace irscope::test;

class BugReportDialogTest : public QObject {
  Q_OBJECT

private slots:
  void aFailureBecomesATestAndAReport() {
    Driver driver(casePath("failures/slice-past-the-end"));
    driver.look("verifier-failure");
    VERIFY_CONTAINS(driver.headline(), "never verifies again after step");

    driver.press("Ctrl+Alt+B");
    driver.look("bug-report");
    VERIFY_CONTAINS(labelOf(driver, "bug report status"), "Reduced from");
    const QString shown = driver.find<QPlainTextEdit>("Test case")->toPlainText();
    QVERIFY(shown.startsWith("// RUN: mlir-opt %s"));
    driver.clickInDialog("Copy the report");
    VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "```mlir\n" + shown);
    driver.clickInDialog("Save the test case…");
    driver.chooseFile(scratch("saved.mlir"));
    QCOMPARE(QString(contentsOf(scratch("saved.mlir"))), shown);
  }

  void aSoundRunHasNoCase() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+Alt+B");
    driver.look("bug-report-none");
    VERIFY_CONTAINS(labelOf(driver, "bug report status"), "There is nothing to reduce");
  }
};

IRSCOPE_TEST(BugReportDialogTest)
#include "BugReportDialogTest.moc"
