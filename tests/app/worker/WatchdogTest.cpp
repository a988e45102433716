#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class WatchdogTest : public QObject {
  Q_OBJECT

private slots:
  void aCrashKeepsItsStepsAndItsStack() {
    sessionOf(casePath("crash-in-bufferize"), {}, 3);
    // With a rewrite just before the crash.
    const QString input = written("crash.mlir", contentsOf(casePath("crash-in-bufferize")) +
                                                    contentsOf(casePath("leak")));
    const QString session = sessionOf(
        input,
        {"--linalg-generalize-named-ops", "--one-shot-bufferize=bufferize-function-boundaries"}, 3);
    const QJsonObject report = reportOf(session);
    QCOMPARE(report["status"], "crashed");
    VERIFY_CONTAINS(report["message"].toString(), "SIGSEGV");
    VERIFY_CONTAINS(report["message"].toString(), "while analysing cf.cond_br (line 11)");
    VERIFY_CONTAINS(report["stack"].toString(), "mlir::bufferization::");
    QCOMPARE(cli({"steps", session, "--json"}).array().at(0)["pass"],
             "linalg-generalize-named-ops");
  }

  void aTimeLimitNamesWhatWasGoingOn() {
    const QJsonObject report =
        reportOf(sessionOf(casePath("slow-analysis"), {"--timeout", "3"}, 3));
    QCOMPARE(report["status"], "limit");
    VERIFY_CONTAINS(report["message"].toString(), "--timeout");
    VERIFY_CONTAINS(report["message"].toString(), "analysing tensor.insert_slice");
  }

  void theStepLimitIsExact() {
    const QString session = sessionOf(casePath("conflict"), {"--max-steps", "7"}, 3);
    QCOMPARE(cli({"steps", session, "--json"}).array().size(), 7);
    VERIFY_CONTAINS(reportOf(session)["message"].toString(), "--max-steps");
  }

  void theMemoryLimitIsNamed() {
    const Finished stopped =
        cli({"record", casePath("slow-analysis"), "-o", scratch("x"), "--max-memory-mb", "1"});
    QCOMPARE(stopped.code, 3);
    VERIFY_CONTAINS(stopped.error, "--max-memory-mb");
  }
};

IRSCOPE_TEST(WatchdogTest)
#include "WatchdogTest.moc"
