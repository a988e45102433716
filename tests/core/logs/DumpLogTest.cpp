#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class DumpLogTest : public QObject {
  Q_OBJECT

private slots:
  void aLogHasAStepForEachDumpAndOneCanBeRecordedFrom() {
    const QString log =
        run("mlir-opt-22",
            {casePath("conflict"), "--cse", "--one-shot-bufferize=bufferize-function-boundaries",
             "--mlir-print-ir-after-all", "--mlir-disable-threading"})
            .error;
    const QString path = written("passes.log", log.toUtf8());
    const QString session = sessionOf(path);
    const QJsonArray steps = cli({"steps", session, "--json"}).array();
    QCOMPARE(steps.size(), 2);
    QCOMPARE(steps[1]["pass"], "one-shot-bufferize");
    QCOMPARE(cli({"show", session}).out.trimmed(), log.section("//----- //", -1).trimmed());
    qputenv("IRSCOPE_WORKER", "no-such-program");
    const QString text = sessionOf(path);
    qunsetenv("IRSCOPE_WORKER");
    QCOMPARE(cli({"steps", text, "--json"}).array().size(), 2);
    VERIFY_CONTAINS(cli({"report", text}).out, "unknown");
    QCOMPARE(cli({"compare", text, text, "--fail-on-regression"}).code, 2);
    VERIFY_CONTAINS(cli({"report", sessionOf(path, {"--dump", "1"})}).out, "conflict");
  }
};

IRSCOPE_TEST(DumpLogTest)
#include "DumpLogTest.moc"
