#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class WhyNotTest : public QObject {
  Q_OBJECT

private slots:
  void anOpIsNamedByIdValueOrLine() {
    constexpr auto kPass = "linalg-fuse-elementwise-ops";
    const QString session = sessionOf(casePath("why-not/generics-not-fused"), {"-p", kPass});
    const auto ask = [&](const QString &op) {
      return cli({"why-not", session, op, "--pass", kPass, "--json"}).object();
    };
    const QJsonObject answer = ask("%squares");
    QCOMPARE(answer.keys(), QStringList({"attempts", "explanation", "op", "pass"}));
    const QJsonObject first = answer["attempts"][0].toObject();
    QCOMPARE(first.keys(), QStringList({"pattern", "reason", "source"}));
    QCOMPARE(first["pattern"], "FuseElementwiseOps");
    QCOMPARE(first["source"], "derived");
    QCOMPARE(answer["attempts"][1]["source"], "mlir");
    QCOMPARE(ask("line:7"), answer);
    QCOMPARE(ask(QString::number(answer["op"].toInt())), answer);

    const Finished noOp = cli({"why-not", session, "line:2", "--pass", kPass});
    QCOMPARE(noOp.code, 2);
    VERIFY_CONTAINS(noOp.error, "no op of the input begins on line 2");
    const Finished noPass = cli({"why-not", session, "line:7", "--pass", "cse"});
    QCOMPARE(noPass.code, 2);
    VERIFY_CONTAINS(noPass.error, QString("no pass 'cse'; it has ") + kPass);
  }

  void bufferizationLeavesAnOpWithNoTensor() {
    const auto ask = [session = sessionOf(examplePath())](const char *op) {
      return cli({"why-not", session, op, "--pass", "one-shot-bufferize"}).out;
    };
    VERIFY_CONTAINS(ask("line:10"), "left arith.addf on line 10. It rewrites only ops that take");
    QVERIFY(!ask("line:2").contains("It rewrites only"));
  }

  void aFailedLegalizationTellsWhatWasTriedAndRolledBack() {
    constexpr auto kPass = "convert-scf-to-cf";
    const QString session = sessionOf(casePath("why-not/not-legalized"), {"-p", kPass}, 1);
    const QString message = reportOf(session)["message"].toString();
    VERIFY_CONTAINS(message, "marks scf.forall on line 5 as illegal");
    VERIFY_CONTAINS(message, "ForallLowering says “only fully bufferized");
    VERIFY_CONTAINS(message, "rolled back step 1, which had converted scf.for on line 3");
    VERIFY_CONTAINS(cli({"why-not", session, "line:5", "--pass", kPass}).out,
                    "ForallLowering (mlir): only fully bufferized");
    VERIFY_CONTAINS(cli({"why-not", session, "line:3", "--pass", kPass}).out,
                    "rolled back, since the conversion failed on scf.forall on line 5");
  }

  void theReportHasAScheduleWithItsHandles() {
    const QJsonObject report = reportOf(
        sessionOf(casePath("why-not/silenced"), {"-p", "transform-interpreter,lower-affine"}));
    QList<int> silenced;
    for (const QJsonValue each : report["transforms"].toArray())
      if (each["silenced"].toBool())
        silenced << each["line"].toInt();
    QCOMPARE(silenced, QList<int>({15, 16}));
    const QJsonValue found = report["transforms"][0]["handles"][1];
    QCOMPARE(found["name"], "%exp");
    QCOMPARE(found["ops"].toArray().size(), 1);
    QCOMPARE(report["findings"][0]["kind"], "empty-match");
    QCOMPARE(report["findings"][1]["kind"], "silenced-failure");
    QCOMPARE(report["idle_passes"][1]["pass"], "lower-affine");
  }
};

IRSCOPE_TEST(WhyNotTest)
#include "WhyNotTest.moc"
