#include "Compiler.h"
#include "irscope/Recorder.h"
#include "session/Reader.h"

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kBufferizeAndFold = "one-shot-bufferize{bufferize-function-boundaries},canonicalize";

QJsonValue whyOf(const QString &session, const QJsonValue &op) {
  return cli({"why", session, QString::number(op.toInt()), "--json"}).object()["source"];
}

bool verifiesAt(const QString &session, int step) {
  const Finished shown = cli({"show", session, "--step", QString::number(step)});
  return run("mlir-opt-22", {}, shown.out.toUtf8()).code == 0;
}

} // namespace

class OutcomeTrackerTest : public QObject {
  Q_OBJECT

private slots:
  void aFailureNamesTheOpOfItsDiagnostic() {
    const QString session = sessionOf(
        casePath("failures/unbufferized-tosa-const"),
        {"-p", "func.func(tosa-to-linalg),one-shot-bufferize{bufferize-function-boundaries}"}, 1);
    const QJsonObject report = reportOf(session);
    const QJsonValue guilty = report["guilty"];
    QCOMPARE(guilty["op_name"], "tosa.const");
    QCOMPARE(guilty["pass"], "one-shot-bufferize");
    QCOMPARE(whyOf(session, guilty["op"])["line"], 5);
    VERIFY_CONTAINS(report["message"].toString(), "It is about tosa.const");
  }

  void ofOpsWithOneLocationItNamesTheRightOne() {
    const QString input = written("alike.mlir", R"(
      func.func @f(%x: f32, %t: tensor<2xf32>) -> (f32, tensor<2xf32>) {
        %a = arith.addf %x, %x : f32 loc("one")
        %b = arith.addf %t, %t : tensor<2xf32> loc("one")
        return %a, %b : f32, tensor<2xf32>
      })");
    const QString session = sessionOf(input, {}, 1);
    const QJsonObject report = reportOf(session);
    QCOMPARE(whyOf(session, report["guilty"]["op"])["line"], 4);
  }

  void aVerifierFailureIsBisected() {
    const QString session =
        sessionOf(casePath("failures/slice-past-the-end"), {"-p", kBufferizeAndFold}, 1);
    const QJsonObject report = reportOf(session);
    const QJsonValue guilty = report["guilty"];
    QCOMPARE(guilty["op_name"], "memref.subview");
    const int step = guilty["step"].toInt();
    const QJsonArray steps = cli({"steps", session, "--json"}).array();
    QVERIFY(step > 0 && step < steps.size());
    QCOMPARE(guilty["name"], steps[step - 1]["name"]);
    QVERIFY(verifiesAt(session, step - 1));
    for (int later = step; later <= steps.size(); ++later)
      QVERIFY(!verifiesAt(session, later));
  }

  void anEmbeddedRecorderBisectsToo() {
    Compiler compiler(casePath("failures/slice-past-the-end"), kBufferizeAndFold);
    Recorder recorder(compiler.passes);
    QVERIFY(!compiler.run());
    const QString session = scratch("embedded.irscope");
    QVERIFY(!llvm::errorToBool(recorder.save(session.toStdString())));
    const int step = static_cast<int>(
        session::readSession(contentsOf(session).toStdString()).ending().invalidFrom);
    QVERIFY(step > 0 && verifiesAt(session, step - 1) && !verifiesAt(session, step));
  }

  void theDriverThatSavesASessionBisectsToo() {
    const QString session = scratch("driver.irscope");
    run(irscopePath() + "-opt",
        {casePath("failures/slice-past-the-end"),
         QString("--pass-pipeline=builtin.module(%1)").arg(kBufferizeAndFold), "--irscope-session",
         session});
    const QJsonObject report = reportOf(session);
    const int step = report["guilty"]["step"].toInt();
    QVERIFY(step > 0 && verifiesAt(session, step - 1) && !verifiesAt(session, step));
  }

  void aCrashOutsideAnyRewriteNamesTheOpInHand() {
    const QString session =
        sessionOf(casePath("failures/out-params-twice"),
                  {"-p", "buffer-results-to-out-params{hoist-static-allocs}"}, 3);
    const QJsonObject report = reportOf(session);
    QCOMPARE(report["guilty"]["op_name"], "memref.alloc");
    QCOMPARE(report["guilty"]["pass"], "buffer-results-to-out-params");
    VERIFY_CONTAINS(report["message"].toString(),
                    "memref.alloc, which it had just erased (line 5)");
  }

  void aRunThatSucceedsHasNoGuilt() {
    QVERIFY(reportOf(sessionOf(casePath("conflict"))).value("guilty").isNull());
  }
};

IRSCOPE_TEST(OutcomeTrackerTest)
#include "OutcomeTrackerTest.moc"
