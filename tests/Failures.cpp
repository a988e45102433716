// Runs that end early are sessions too.

#include "support/Support.h"

#include <QProcess>

#include <csignal>

using namespace irscope;
using namespace irscope::test;

namespace {

QJsonObject reportOf(const QString &session) { return cli({"report", session, "--json"}).object(); }

/// Starts a recording that goes on for minutes, and returns the process id of its recorder.
int startSlowRecording(QProcess &process, const QString &output) {
  process.start(irscopePath(), {"record", casePath("endless-canonicalize"), "-o", output});
  process.waitForStarted();
  int child = 0;
  // Once it has three threads, it is past its input.
  const bool started = QTest::qWaitFor(
      [&] {
        child = contentsOf(QString("/proc/%1/task/%1/children").arg(process.processId()))
                    .trimmed()
                    .toInt();
        return child && contentsOf(QString("/proc/%1/status").arg(child)).contains("Threads:\t3");
      },
      60'000);
  QTest::qWait(500);
  return started ? child : 0;
}

bool isAlive(int process) {
  QFile status(QString("/proc/%1/status").arg(process));
  return status.open(QIODevice::ReadOnly) && !status.readAll().contains("zombie");
}

} // namespace

class Failures : public QObject {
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
    VERIFY_CONTAINS(report["stack"].toString(), "libMLIR");
    QCOMPARE(cli({"steps", session, "--json"}).array().at(0)["pass"],
             "linalg-generalize-named-ops");
  }

  void aTimeLimitNamesWhatWasGoingOn_data() {
    QTest::addColumn<QString>("activity");
    QTest::newRow("endless-canonicalize") << "the rewrite arith.muli repeats";
    QTest::newRow("slow-analysis") << "analysing tensor.insert_slice";
  }
  void aTimeLimitNamesWhatWasGoingOn() {
    QFETCH(const QString, activity);
    const QJsonObject report =
        reportOf(sessionOf(casePath(QTest::currentDataTag()), {"--timeout", "3"}, 3));
    QCOMPARE(report["status"], "limit");
    VERIFY_CONTAINS(report["message"].toString(), "--timeout");
    VERIFY_CONTAINS(report["message"].toString(), activity);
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

  void aKilledRecorderLeavesASession() {
    QProcess process;
    const int child = startSlowRecording(process, scratch("killed.irscope"));
    QVERIFY(child);
    kill(child, SIGKILL);
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitCode(), 3);
    VERIFY_CONTAINS(reportOf(scratch("killed.irscope"))["message"].toString(),
                    "killed by signal 9");
  }

  void aKilledParentTakesItsRecorderAndLeavesTheOldFile() {
    const QString output = written("precious.irscope", "what was here");
    QProcess process;
    const int child = startSlowRecording(process, output);
    QVERIFY(child && isAlive(child));
    process.kill();
    process.waitForFinished();
    QTRY_VERIFY(!isAlive(child));
    QCOMPARE(contentsOf(output), "what was here");
  }

  void aReproducerFailsInTheSameWay() {
    const QString session = sessionOf(casePath("loop-swaps-buffers"), {}, 1);
    QCOMPARE(cli({"export", session, "--format", "reproducer", "-o", scratch("again.mlir")}).code,
             0);
    VERIFY_CONTAINS(run("mlir-opt-22", {scratch("again.mlir"), "--run-reproducer"}).error,
                    "not equivalent");
  }
};

QTEST_GUILESS_MAIN(Failures)
#include "Failures.moc"
