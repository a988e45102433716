#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString logOf(const QStringList &flags) {
  const QStringList passes{"--cse", "--one-shot-bufferize=bufferize-function-boundaries",
                           "--buffer-hoisting", "--canonicalize"};
  const Finished done =
      run("mlir-opt-22",
          QStringList{casePath("conflict"), "--mlir-disable-threading"} + passes + flags);
  return written("passes.log", (done.error + done.out).toUtf8());
}

QJsonArray stepsOf(const QString &session) { return cli({"steps", session, "--json"}).array(); }

/// Each step that erases ops, as "PASS COUNT".
QStringList erasuresIn(const QString &log) {
  QStringList erasures;
  for (const auto &step : stepsOf(sessionOf(testFile("cases/logs/" + log))))
    if (const qsizetype count = step.toObject()["erased"].toArray().size())
      erasures << step.toObject()["pass"].toString() + ' ' + QString::number(count);
  return erasures;
}

} // namespace

class LogImportTest : public QObject {
  Q_OBJECT

private slots:
  void everyKindOfLogGivesTheTotalsOfTheRun_data() {
    QTest::addColumn<QStringList>("flags");
    QTest::newRow("after") << QStringList{"--mlir-print-ir-after-all"};
    QTest::newRow("both") << QStringList{"--mlir-print-ir-after-all", "--mlir-print-ir-before-all"};
    QTest::newRow("changes") << QStringList{"--mlir-print-ir-after-all",
                                            "--mlir-print-ir-after-change"};
    QTest::newRow("modules") << QStringList{"--mlir-print-ir-after-all",
                                            "--mlir-print-ir-module-scope"};
    QTest::newRow("generic") << QStringList{"--mlir-print-ir-after-all", "--mlir-print-op-generic"};
    QTest::newRow("locations") << QStringList{"--mlir-print-ir-after-all", "--mlir-print-debuginfo",
                                              "--mlir-timing"};
    QTest::newRow("folder") << QStringList{"--mlir-print-ir-after-all",
                                           "--mlir-print-ir-tree-dir=" + scratch("tree")};
  }
  void everyKindOfLogGivesTheTotalsOfTheRun() {
    QFETCH(QStringList, flags);
    static const QJsonObject totals = reportOf(sessionOf(
        casePath("conflict"), {"--cse", "--one-shot-bufferize=bufferize-function-boundaries",
                               "--buffer-hoisting", "--canonicalize"}))["totals"]
                                          .toObject();
    QVERIFY(totals["copies"].toInt() > 0);
    const QString log = logOf(flags);
    const QJsonObject report =
        reportOf(sessionOf(flags.last().contains("tree") ? scratch("tree") : log));
    QCOMPARE(report["totals"].toObject(), totals);
    QVERIFY(report["diagnostics"].toArray().isEmpty());
    VERIFY_CONTAINS(QString(QJsonDocument(report["fallbacks"].toArray()).toJson()), "inferred");
  }

  void loweredAllocationsStillCount() {
    const QString log = logOf({"--finalize-memref-to-llvm", "--mlir-print-ir-after-all"});
    QCOMPARE(reportOf(sessionOf(log))["totals"].toObject()["allocations"], 2);
  }

  void aChangeBelongsToThePassThatMadeIt() {
    QCOMPARE(erasuresIn("log-before-all.log"), QStringList{"cse 1"});
    QCOMPARE(erasuresIn("log-function-scope.log"), QStringList());
    QVERIFY(stepsOf(sessionOf(testFile("cases/logs/log-with-stdout.log")))[1]
                .toObject()["inserted"]
                .toArray()
                .isEmpty());
  }

  void aDumpThatDoesNotParseIsScanned() {
    const QByteArray header = "// -----// IR Dump After Mine (mine) //----- //\n";
    const QString session =
        sessionOf(written("foreign.log", header + "module {\n  my.op <3>\n}\n" + header +
                                             "module {\n  \"my.op\"() : () -> ()\n}\n" + header +
                                             "module {\n  my.op <4>\n}\n"));
    const QJsonObject report = reportOf(session);
    QCOMPARE(report["diagnostics"].toArray().size(), 2);
    QVERIFY(report["totals"].isNull());
    VERIFY_CONTAINS(cli({"report", session}).out, "MLIR cannot parse this IR");
    QCOMPARE(cli({"show", session}).out, "module {\n  my.op <4>\n}\n");
    VERIFY_CONTAINS(cli({"steps", session}).out, "After Mine");
  }

  void aPassThatFailedHasAnErrorAtItsStep() {
    const QString input = written("foreign.mlir", "func.func @f(%t: tensor<2xf32>) {\n"
                                                  "  \"my.op\"(%t) : (tensor<2xf32>) -> ()\n"
                                                  "  return\n}\n");
    const Finished failed =
        run("mlir-opt-22",
            {input, "--allow-unregistered-dialect", "--cse",
             "--one-shot-bufferize=bufferize-function-boundaries", "--mlir-print-ir-after-all"});
    const auto restore = qScopeGuard([] { qunsetenv("IRSCOPE_WORKER"); });
    for (const QString name : {"parsed.log", "text.log"}) {
      const QJsonArray errors =
          reportOf(sessionOf(written(name, failed.error.toUtf8())))["diagnostics"].toArray();
      QCOMPARE(errors.size(), 1);
      QCOMPARE(errors[0]["step"].toInt(), 2);
      VERIFY_CONTAINS(errors[0]["explanation"].toString(), "one-shot-bufferize failed");
      qputenv("IRSCOPE_WORKER", scratch("missing").toUtf8());
    }
  }

  void aStretchIsRecordedRewriteByRewrite() {
    const QString log = logOf({"--mlir-print-ir-after-all"});
    const auto dumps = QString::number(contentsOf(log).count("IR Dump"));
    const Recording recording = recordingOf(log, {"--dump", "2", "--to-dump", dumps});
    QCOMPARE(recording.origin.pipeline, "builtin.module(func.func(buffer-hoisting),canonicalize)");
    QVERIFY(recording.succeeded());
    VERIFY_CONTAINS(cli({"record", log, "-o", scratch("s"), "--dump=2", "--to-dump=2"}).error,
                    "no pass");
  }

  void aSingleDumpWithPassesIsIr() {
    const QString path = testFile("cases/logs/single-dump.log");
    QCOMPARE(resultOf(path, {"--cse"}).count("arith.muli"), 1);
    QCOMPARE(resultOf(path).count("arith.muli"), 2);
  }
};

IRSCOPE_TEST(LogImportTest)
#include "LogImportTest.moc"
