#include "support/Support.h"

#include <QRegularExpression>
#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

/// The case, with a function beside it that has nothing to do with its trouble.
QString padded(const QString &name) {
  return written("padded.mlir", contentsOf(casePath(name)) + R"(
    func.func private @bystander(%x: f32) -> f32 {
      %square = arith.mulf %x, %x : f32
      return %square : f32
    })");
}

/// What mlir-opt does with the file's RUN line.
Finished runAsLit(const QString &path) {
  QString line = QString(contentsOf(path)).section('\n', 0, 0);
  return run(
      "sh",
      {"-c", line.replace("// RUN: mlir-opt %s", R"(mlir-opt-22 "$0")") + " || exit $?", path});
}

} // namespace

class ReduceTest : public QObject {
  Q_OBJECT

private slots:
  void aCrashBecomesATestOfOnePass() {
    const QString session = sessionOf(
        padded("crash-in-bufferize"),
        {"-p",
         "cse,one-shot-bufferize{bufferize-function-boundaries check-parallel-regions=false},cse"},
        3);
    const QString output = scratch("crash.mlir");
    const QJsonObject result = cli({"reduce", session, "-o", output, "--json"}).object();
    QCOMPARE(result["kind"], "crash");
    QVERIFY(result["confirmed"].toBool() && result["complete"].toBool());
    QVERIFY(result["ops"].toInt() <= 9);
    QVERIFY(!result["pipeline"].toString().contains(QRegularExpression("cse|parallel")));
    QVERIFY(!contentsOf(output).contains("bystander"));
    QVERIFY(runAsLit(output).code > 128);
  }

  void seededNoiseAroundAnErrorIsRemoved() {
    for (const unsigned seed : {1, 2, 3}) {
      std::mt19937 random(seed);
      const auto earlier = [&](int index) { return QString("%v%1").arg(random() % index); };
      QString text = "func.func @f(%v0: f32, %t: tensor<4xf32>) -> f32 {\n";
      const int guilty = 5 + static_cast<int>(random() % 30);
      for (int index = 1; index < 40; ++index) {
        const QString operand = earlier(index);
        text += QString("%v%1 = ").arg(index) +
                (index == guilty ? "\"my.op\"(%t, " + operand + ") : (tensor<4xf32>, f32) -> f32\n"
                                 : (random() % 2 ? "arith.addf " : "arith.mulf ") + operand + ", " +
                                       earlier(index) + " : f32\n");
      }
      const QString session =
          sessionOf(written("noise.mlir", (text + "return %v39 : f32\n}").toUtf8()),
                    {"--allow-unregistered-dialect", "-p",
                     "cse,one-shot-bufferize{bufferize-function-boundaries},canonicalize"},
                    1);
      const QJsonObject result =
          cli({"reduce", session, "-o", scratch("quiet.mlir"), "--json"}).object();
      QVERIFY(result["confirmed"].toBool());
      QVERIFY(result["ops"].toInt() <= 4);
      VERIFY_CONTAINS(contentsOf(scratch("quiet.mlir")), "\"my.op\"");
      VERIFY_CONTAINS(runAsLit(scratch("quiet.mlir")).error, "op was not bufferized");
    }
  }

  void anErrorKeepsItsMessageAndItsOp() {
    const QString session = sessionOf(padded("failures/slice-past-the-end"), {}, 1);
    const QString output = scratch("error.mlir");
    const Finished reduced = cli({"reduce", session, "-o", output, "--markdown"});
    VERIFY_CONTAINS(reduced.out, "# canonicalize fails on memref.subview");
    VERIFY_CONTAINS(reduced.out, QString(contentsOf(output)));
    VERIFY_CONTAINS(reduced.out, "--pass-pipeline='builtin.module(canonicalize)'");
    QVERIFY(!contentsOf(output).contains("arith."));
    VERIFY_CONTAINS(runAsLit(output).error, "runs out-of-bounds");
  }

  void aMiscompileStaysWellDefined_data() {
    QTest::addColumn<QString>("pipeline");
    QTest::addColumn<int>("mostOps");
    QTest::newRow("diagonal-write")
        << "cse,one-shot-bufferize{bufferize-function-boundaries}" << 12;
    QTest::newRow("freed-while-stored") << "buffer-deallocation-pipeline" << 15;
  }
  void aMiscompileStaysWellDefined() {
    QFETCH(const QString, pipeline);
    QFETCH(const int, mostOps);
    const QString session =
        sessionOf(padded(QString("wrong-results/") + QTest::currentDataTag()), {"-p", pipeline});
    const QString output = scratch("wrong.mlir");
    const QJsonObject result = cli({"reduce", session, "-o", output, "--json"}).object();
    QCOMPARE(result["kind"], "wrong-result");
    QVERIFY2(result["ops"].toInt() <= mostOps, contentsOf(output));
    const QString again = sessionOf(output, {"--run-line", "1"});
    QCOMPARE(cli({"run", again, "--step", "0"}).code, 0);
    QCOMPARE(cli({"check", again}).code, 6);
  }

  void buffersThatAreCutAwayLeaveNothingUndefined() {
    QByteArray text = "func.func @main(%b0: memref<4xf32>) -> memref<4xf32> {\n";
    for (int link = 1; link <= 40; ++link)
      text += QString("%b%1 = memref.alloc() : memref<4xf32>\n"
                      "memref.copy %b%2, %b%1 : memref<4xf32> to memref<4xf32>\n")
                  .arg(link)
                  .arg(link - 1)
                  .toUtf8();
    const QByteArray guilty = contentsOf(casePath("hoist-past-dealloc"));
    text += guilty.mid(guilty.indexOf("  %c0")).replace("return", "return %b40 : memref<4xf32>");
    const QString session = sessionOf(written("chain.mlir", text), {"-p", kHoist});
    const QJsonObject result =
        cli({"reduce", session, "-o", scratch("cut.mlir"), "--json"}).object();
    QVERIFY(result["confirmed"].toBool());
    QVERIFY(result["ops"].toInt() <= 13);
    QVERIFY(!contentsOf(scratch("cut.mlir")).contains("xf32"));
  }

  void aStopKeepsTheBestSoFar() {
    const QString session = sessionOf(casePath("wrong-results/while-if-twice"), {"--canonicalize"});
    const QString output = scratch("stopped.mlir");
    QProcess reducing;
    reducing.start(irscopePath(), {"reduce", session, "-o", output, "--json"});
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(output), 60'000);
    reducing.terminate();
    QVERIFY(reducing.waitForFinished());
    QCOMPARE(reducing.exitCode(), 3);
    QCOMPARE(QJsonDocument::fromJson(reducing.readAllStandardOutput())["complete"], false);
    QCOMPARE(cli({"check", sessionOf(output, {"--run-line", "1"})}).code, 6);
  }

  void aSoundRunIsRefusedAndNothingIsWritten() {
    const QString session = sessionOf(casePath("conflict"));
    const Finished refused = cli({"reduce", session, "-o", scratch("nothing.mlir")});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "there is nothing to reduce");
    QVERIFY(!QFileInfo::exists(scratch("nothing.mlir")));
    QCOMPARE(cli({"reduce", session, "-o", session}).code, 2);
  }
};

IRSCOPE_TEST(ReduceTest)
#include "ReduceTest.moc"
