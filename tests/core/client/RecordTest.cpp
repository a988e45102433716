#include "client/Record.h"
#include "session/Reader.h"
#include "support/Support.h"

#include <QProcess>

#include <csignal>

using namespace irscope;
using namespace irscope::test;

namespace {

/// Starts a recording that makes some steps and then goes on for minutes, and returns the process
/// id of its recorder.
int startSlowRecording(QProcess &process, const QString &output) {
  const QString input = written("slow.mlir", contentsOf(casePath("conflict")) +
                                                 contentsOf(casePath("slow-analysis")));
  process.start(irscopePath(), {"record", input, "-o", output});
  process.waitForStarted();
  int child = 0;
  // Its own processor time tells how far it is, however busy the machine.
  constexpr int kUserTimeField = 13;
  constexpr int kTicks = 50;
  const bool started = QTest::qWaitFor(
      [&] {
        child = contentsOf(QString("/proc/%1/task/%1/children").arg(process.processId()))
                    .trimmed()
                    .toInt();
        return child &&
               contentsOf(QString("/proc/%1/stat").arg(child)).split(' ')[kUserTimeField].toInt() >
                   kTicks;
      },
      60'000);
  return started ? child : 0;
}

bool isAlive(int process) {
  QFile status(QString("/proc/%1/status").arg(process));
  return status.open(QIODevice::ReadOnly) && !status.readAll().contains("zombie");
}

} // namespace

class RecordTest : public QObject {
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
    const QString output = written("precious.irscope", oldSession());
    QProcess process;
    const int child = startSlowRecording(process, output);
    QVERIFY(child && isAlive(child));
    process.kill();
    process.waitForFinished();
    QTRY_VERIFY(!isAlive(child));
    QCOMPARE(contentsOf(output), oldSession());
  }

  void aStopSignalKeepsTheFinishedSteps_data() {
    QTest::addColumn<int>("number");
    QTest::addColumn<bool>("reachesRecorder");
    QTest::newRow("SIGINT") << SIGINT << true;
    QTest::newRow("SIGTERM") << SIGTERM << false;
    QTest::newRow("SIGHUP") << SIGHUP << false;
    QTest::newRow("SIGHUP to both") << SIGHUP << true;
  }
  void aStopSignalKeepsTheFinishedSteps() {
    QFETCH(const int, number);
    QFETCH(const bool, reachesRecorder);
    // A signal that is ignored here, as under nohup, would stay so in the children.
    std::signal(number, SIG_DFL);
    const QString output = written("stopped.irscope", "");
    QProcess process;
    const int child = startSlowRecording(process, output);
    QVERIFY(child);
    if (reachesRecorder)
      kill(child, number);
    kill(static_cast<pid_t>(process.processId()), number);
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitCode(), 3);
    const Recording recording = session::readSession(contentsOf(output).toStdString());
    QVERIFY(recording.ending().cancelled && recording.trace.stepCount() > 0);
  }

  void errorsArriveAsData_data() {
    using enum client::WorkerError::Kind;
    QTest::addColumn<QString>("input");
    QTest::addColumn<QString>("pipeline");
    QTest::addColumn<client::WorkerError::Kind>("kind");
    QTest::newRow("syntax") << "\n  unregistered" << "cse" << Input;
    QTest::newRow("old syntax") << "\n  func @f()" << "cse" << OldSyntax;
    QTest::newRow("dialect") << "\n  \"my.op\"() : () -> ()" << "cse" << UnregisteredDialect;
    QTest::newRow("custom syntax") << "\n  my.op <3>" << "cse" << UnknownSyntax;
    QTest::newRow("typing error") << "\n  arit.op <3>" << "cse" << Input;
    QTest::newRow("pipeline") << "" << "bogus" << Pipeline;
  }
  void errorsArriveAsData() {
    QFETCH(const QString, input);
    QFETCH(const QString, pipeline);
    QFETCH(const client::WorkerError::Kind, kind);
    const client::RecordResult result = client::record(
        client::requestLike({"a:9:9: error: b", input.toStdString(), pipeline.toStdString()}), {});
    QVERIFY(result.error && result.session.empty());
    QCOMPARE(result.error->kind, kind);
    QCOMPARE(result.error->diagnostics.empty(), input.isEmpty());
    if (!input.isEmpty())
      QCOMPARE(result.error->diagnostics[0].line, 2);
  }
};

IRSCOPE_TEST(RecordTest)
#include "RecordTest.moc"
