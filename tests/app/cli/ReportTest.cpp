#include "support/Support.h"

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

class ReportTest : public QObject {
  Q_OBJECT

private slots:
  void aFailedYieldShowsBothAliasSets() {
    const QJsonObject report = reportOf(sessionOf(casePath("loop-swaps-buffers"), {}, 1));
    QCOMPARE(report["status"], "failed");
    VERIFY_CONTAINS(report["message"].toString(), "not equivalent to the corresponding iter bbArg");
    VERIFY_CONTAINS(
        report["message"].toString(),
        "begins with %x and yields %y in its place, but their alias sets, {%x} and {%y}, are not");
    QCOMPARE(report["diagnostics"][0]["line"], 4);
  }

  void theMarkdownReportEscapesNames() {
    const QString report = cli({"report", sessionOf(casePath("markup")), "--markdown"}).out;
    VERIFY_CONTAINS(report, "- **copy** `%t` → `%t_copy_buf` in `@main` (conflict, 16 B)");
    QVERIFY(!QString(report).remove(QRegularExpression("`[^`]*`")).contains("<img"));
  }
};

IRSCOPE_TEST(ReportTest)
#include "ReportTest.moc"
