#include "session/Reader.h"
#include "support/PatternPlugin.h"

#include <QRegularExpression>
#include <QScopeGuard>

using namespace irscope;
using namespace irscope::test;

namespace {

QJsonObject ownFrameOf(const QString &session, const QStringList &question) {
  for (const QJsonValue frame :
       cli(withPatternPlugin(QStringList{"where", session, "--json"} + question))
           .object()["frames"]
           .toArray())
    if (frame["function"].toString().contains("DivisionToShift::matchAndRewrite"))
      return frame.toObject();
  return {};
}

} // namespace

class WhereTest : public QObject {
  Q_OBJECT

private slots:
  void aRunAgainWithoutItsPluginAsksForIt() {
    const QString session = sessionWithPatternPlugin("shift");
    for (const QStringList &command :
         {QStringList{"where", session, "--step", "1"},
          {"profile", session},
          {"fork", session, "--skip", "1", "-o", scratch("fork.irscope")}})
      VERIFY_CONTAINS(cli(command).error, "give --load-pass-plugin again");
  }

  void aStepAndAnOpLeadToTheirLines() {
    const QString session = sessionWithPatternPlugin();
    const QJsonObject frame =
        ownFrameOf(session, {"--step", stepNamed(session, "DivisionToShift", 1)});
    VERIFY_CONTAINS(frame["file"].toString(), "PatternPlugin.cpp");
    QCOMPARE(frame["line"], lineOfPlugin("replaces"));
    const Trace trace = session::readSession(contentsOf(session).toStdString()).trace;
    const OpId constant = *trace.opsBornAt(firstStep(trace, StepKind::Pattern)).begin();
    QCOMPARE(trace.opName(constant), "arith.constant");
    QCOMPARE(ownFrameOf(session, {"--op", QString::number(raw(constant))})["line"],
             lineOfPlugin("makes"));
  }

  void everyKindOfStepHasAStackWithoutOurFrames() {
    const QString session = sessionOf(examplePath());
    for (const char *step : {"5", "6", "7", "15", "18", "23", "24", "31"}) {
      const Finished where = cli({"where", session, "--step", step});
      QVERIFY2(where.out.contains("mlir::PassManager::run") && !where.out.contains("irscope"),
               qPrintable(step + where.out + where.error));
      VERIFY_CONTAINS(where.error, "build it with -g1");
    }
  }

  void aCrashHasTheFileAndTheLine() {
    qputenv("TEST_PLUGIN_CRASHES", "1");
    const auto restore = qScopeGuard([] { qunsetenv("TEST_PLUGIN_CRASHES"); });
    const QString stack = reportOf(sessionWithPatternPlugin("shift", 3))["stack"].toString();
    QVERIFY2(!stack.contains("irscope::"), qPrintable(stack));
    VERIFY_CONTAINS(
        stack, QRegularExpression(QString("DivisionToShift::matchAndRewrite.*PatternPlugin.cpp:%1")
                                      .arg(lineOfPlugin("crashes"))));
  }

  void theDebuggerStopsInThePatternAtThatRewrite() {
    NEEDS_PROGRAM("gdb");
    if (run("gdb", {"-batch", "-ex", "run", "true"}).code != 0)
      QSKIP("gdb cannot run a program here.");
    const QString session = sessionWithPatternPlugin();
    for (const int nth : {0, 1}) {
      // Each later call of the pattern stops it once more.
      const QString out =
          cli(withPatternPlugin(
                  {"debug", session, "--step", stepNamed(session, "DivisionToShift", nth)}) +
              QStringList{"--", "-batch", "-ex", "bt 1", "-ex", "break", "-ex", "continue"})
              .out;
      VERIFY_CONTAINS(out, QRegularExpression("#0 .*DivisionToShift::matchAndRewrite"));
      QCOMPARE(out.contains("exited normally"), nth == 1);
    }
  }

  void outputAndRemarksBelongToTheirAttempt() {
    const QString session = sessionWithPatternPlugin();
    const QJsonValue report = reportOf(session);
    const int attempt = stepNamed(session, "SlowAndTalkative").toInt();
    QCOMPARE(report["printed"][0]["step"], attempt);
    QCOMPARE(report["printed"][0]["explanation"], "printed: to errs\nto stdout");
    QCOMPARE(report["diagnostics"][0]["step"], attempt);
    VERIFY_CONTAINS(cli(withPatternPlugin({"record", casePath("debugging/average"), "-p", "shift",
                                           "-o", scratch("again.irscope")}))
                        .error,
                    QRegularExpression("to errs\nto stdout\n.*remark: a remark"));
  }
};

IRSCOPE_TEST(WhereTest)
#include "WhereTest.moc"
