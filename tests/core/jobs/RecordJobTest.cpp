#include "support/Support.h"

#include <QProcess>

#include <csignal>

using namespace irscope;
using namespace irscope::test;

namespace {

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

class RecordJobTest : public QObject {
  Q_OBJECT

private slots:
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
};

IRSCOPE_TEST(RecordJobTest)
#include "RecordJobTest.moc"
