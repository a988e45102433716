#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString sessionOfScaling() {
  return sessionOf(written("scale.mlir", R"(
    func.func @scale(%t: tensor<?xi32>, %x: i32) -> (tensor<?xi32>, i32) {
      %c0 = arith.constant 0 : index
      %new = tensor.insert %x into %t[%c0] : tensor<?xi32>
      %old = tensor.extract %t[%c0] : tensor<?xi32>
      return %new, %old : tensor<?xi32>, i32
    }
    func.func @odd() -> (tensor<3xf32>, complex<f32>, tensor<1xi8>) {
      %f = arith.constant dense<[0x7FC00000, 0x7F800000, 0xFF800000]> : tensor<3xf32>
      %z = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
      %e = tensor.empty() : tensor<1xi8>
      return %f, %z, %e : tensor<3xf32>, complex<f32>, tensor<1xi8>
    })"));
}

} // namespace

class RunCommandTest : public QObject {
  Q_OBJECT

private slots:
  void givenArgumentsServeAtEveryStep() {
    const QStringList command{"run",
                              sessionOfScaling(),
                              "--json",
                              "--entry",
                              "scale",
                              "--arg",
                              "dense<[1, 2]> : tensor<2xi32>",
                              "--arg",
                              "-7 : i32"};
    const QJsonObject last = cli(command).object();
    QCOMPARE(last["status"], "ok");
    QCOMPARE(compact(last["results"]), "[[-7,2],[1]]");
    QCOMPARE(last["copies"], 1);
    QCOMPARE(last["allocations"], 1);
    QCOMPARE(last["peak_bytes"], 8);
    const QJsonObject first = cli(command + QStringList{"--step", "0"}).object();
    QCOMPARE(first["results"], last["results"]);
    QCOMPARE(first["copies"], 0);
  }

  void seededArgumentsFollowTheSeedAndNotTheStep() {
    const QString session = sessionOfScaling();
    const auto results = [&](const char *step, const char *seed) {
      return cli({"run", session, "--json", "--step", step, "--seed", seed})
          .object()
          .value("results");
    };
    QCOMPARE(results("0", "1"), results("5", "1"));
    QVERIFY(results("0", "1") != results("0", "2"));
  }

  void unusualNumbersHaveTheirSpelling() {
    const Finished done = cli({"run", sessionOfScaling(), "--json", "--entry", "@odd"});
    QCOMPARE(compact(done.object()["results"]), R"([["nan","inf","-inf"],[[1.5,-2]],[null]])");
    QCOMPARE(done.object().value("faults").toArray().at(0)["kind"], "uninitialized");
    QCOMPARE(done.code, 6);
  }

  void aFaultNamesAnOpOfTheSession() {
    const QString session = sessionOf(casePath("hoist-past-dealloc"));
    const Finished input = cli({"run", session, "--step", "0"});
    QCOMPARE(input.code, 0);
    QVERIFY(input.out.startsWith("0\n1\n2\n"));
    const QJsonObject last = cli({"run", session, "--json"}).object();
    QCOMPARE(last["status"], "fault");
    QCOMPARE(last["printed"], "0\n");
    const QString op = QString::number(last["faults"][0]["op"].toInt());
    VERIFY_CONTAINS(cli({"why", session, op}).out, "memref.store on line 8");
  }

  void anOpWithNoMeaningIsNamed() {
    const Finished done =
        cli({"run", sessionOf(written("opaque.mlir", R"(func.func @main() { "my.op"() : () -> ()
                                                        return })"),
                              {"-p", "cse", "--allow-unregistered-dialect"})});
    QCOMPARE(done.code, 7);
    VERIFY_CONTAINS(done.out, "my.op (line 1)");
  }

  void aRequestThatDoesNotFitIsRefused_data() {
    QTest::addColumn<QStringList>("options");
    QTest::addColumn<QString>("words");
    const auto with = [](const char *first, const char *second) {
      return QStringList{"--entry", "scale", "--arg", first, "--arg", second};
    };
    const char *tensor = "dense<1> : tensor<2xi32>";
    QTest::newRow("entry") << QStringList{"--entry", "x"} << "it has @scale, @odd";
    QTest::newRow("no entry") << QStringList{"--arg", "1"} << "--arg needs --entry";
    QTest::newRow("count") << QStringList{"--entry", "odd", "--arg", "1"} << "takes 0 arguments";
    QTest::newRow("type") << with(tensor, "1.5 : f32") << "is i32, and '1.5 : f32' is f32";
    QTest::newRow("rank") << with("dense<1> : tensor<2x2xi32>", "1") << "is tensor<2x2xi32>";
    QTest::newRow("syntax") << with("dense<[1,", "1") << "is no such value";
    QTest::newRow("string") << with(tensor, "\"a\"") << "neither a number";
  }
  void aRequestThatDoesNotFitIsRefused() {
    QFETCH(const QStringList, options);
    QFETCH(const QString, words);
    const QString session = sessionOfScaling();
    for (const char *command : {"run", "check"}) {
      const Finished done = cli(QStringList{command, session} + options);
      VERIFY_CONTAINS(done.error, words);
      QCOMPARE(done.code, 2);
    }
  }
};

IRSCOPE_TEST(RunCommandTest)
#include "RunCommandTest.moc"
