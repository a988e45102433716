#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class ShareTest : public QObject {
  Q_OBJECT

private slots:
  void aReproducerFailsInTheSameWay() {
    const QString session = sessionOf(casePath("loop-swaps-buffers"), {}, 1);
    QCOMPARE(cli({"export", session, "--format", "reproducer", "-o", scratch("again.mlir")}).code,
             0);
    VERIFY_CONTAINS(run("mlir-opt-22", {scratch("again.mlir"), "--run-reproducer"}).error,
                    "not equivalent");
  }

  void aLitTestPassesFromEveryPass_data() {
    QTest::addColumn<QStringList>("options");
    QTest::addColumn<int>("code");
    QTest::newRow("calls") << QStringList() << 0;
    QTest::newRow("conflict") << QStringList() << 0;
    QTest::newRow("leak") << QStringList{"--preset", "full"} << 0;
    QTest::newRow("exports/directive-in-string") << QStringList("--canonicalize") << 0;
    QTest::newRow("exports/dotted-name") << QStringList() << 0;
    QTest::newRow("exports/escaped-callee") << QStringList() << 0;
    QTest::newRow("transform") << QStringList("--transform-interpreter") << 0;
    QTest::newRow("loop-swaps-buffers") << QStringList() << 1;
  }
  void aLitTestPassesFromEveryPass() {
    QFETCH(const QStringList, options);
    QFETCH(const int, code);
    const QString session = sessionOf(casePath(QTest::currentDataTag()), options, code);
    QSet<QString> seen;
    for (const QJsonValue step : cli({"steps", session, "--json"}).array()) {
      const QString place = step["pass"].toString() + step["function"].toString();
      if (seen.contains(place))
        continue;
      seen << place;
      const QString test = exported("export", session, "test.mlir",
                                    {"--step", QString::number(step["index"].toInt())});
      VERIFY_CONTAINS(lit(test).out, "Passed: 1");
    }
    QVERIFY(!seen.isEmpty());
  }

  void litTestsPassInNestedModulesAndNestedPipelines() {
    for (const auto &[name, pipeline] :
         {std::pair(
              "nested-modules",
              "builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries}))"),
          {"sparse", "sparsifier{enable-runtime-library=false}"}}) {
      const QString test = exported("export", sessionOf(casePath(name), {"-p", pipeline}),
                                    "test.mlir", {"--step", "2"});
      VERIFY_CONTAINS(lit(test).out, "Passed: 1");
    }
  }

  void aLitTestHasTheOptionsOfThePassThatRan() {
    const QString session = sessionOf(
        casePath("leak"), {"-p", "one-shot-bufferize{bufferize-function-boundaries},buffer-"
                                 "deallocation-pipeline,canonicalize{max-iterations=7}"});
    const QJsonArray steps = cli({"steps", session, "--json"}).array();
    const auto inner = std::ranges::find_if(
        steps, [](const QJsonValue &step) { return step["pass"] == "canonicalize"; });
    QVERIFY(inner != steps.end());
    const QString step = QString::number(inner->toObject()["index"].toInt());
    VERIFY_CONTAINS(contentsOf(exported("export", session, "test.mlir", {"--step", step})),
                    "max-iterations=10");
  }

  void namesAndStringsAreNoDirectives() {
    const QString input = written("words.mlir", R"(
      func.func @"RUN: false"(%CHECK: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, f32) {
        vector.print str "RUN: false\n XFAIL: * CHECK-NOT: e memref.alloc memref.copy"
        %RUN = tensor.insert %x into %CHECK[%i] : tensor<2xf32>
        %old = tensor.extract %CHECK[%i] : tensor<2xf32>
        return %RUN, %old : tensor<2xf32>, f32
      })");
    const QString test = exported("export", sessionOf(input), "test.mlir", {"--step", "1"});
    const Finished done = lit(test);
    VERIFY_CONTAINS(done.out, "Passed: 1");
    VERIFY_CONTAINS(run("mlir-opt-22", {test}).out, "XFAIL: * CHECK-NOT: e");
  }

  void aTestNamesItsPluginsAndItsFlags() {
    const QString session =
        sessionOf(casePath("conflict"), {"--load-pass-plugin", built("libtest-plugin.so"),
                                         "--verify-each=false", "--preset", "bufferize"});
    const Finished done = cli({"export", session, "-o", scratch("test.mlir")});
    VERIFY_CONTAINS(done.error, "It includes the IR before the pass");
    VERIFY_CONTAINS(contentsOf(scratch("test.mlir")), "--verify-each=false --load-pass-plugin=");
    QCOMPARE(lit(scratch("test.mlir")).code, 0);
  }

  void aLitTestFailsWhenACopyComes() {
    const QString test = exported("export", sessionOf(casePath("exports/dotted-name")), "test.mlir",
                                  {"--step", "1"});
    QCOMPARE(lit(written("test.mlir", contentsOf(test).replace(
                                          "%t: tensor<4xf32>",
                                          "%t: tensor<4xf32> {bufferization.writable = false}")))
                 .code,
             1);
  }

  void aLitTestFailsWhenTheCopyGoes() {
    const QString test =
        exported("export", sessionOf(casePath("call-without-body")), "test.mlir", {"--step", "1"});
    QCOMPARE(lit(test).code, 0);
    QCOMPARE(lit(written("test.mlir",
                         contentsOf(test).replace("tensor.extract %t[", "tensor.extract %r[")))
                 .code,
             1);
  }
};

IRSCOPE_TEST(ShareTest)
#include "ShareTest.moc"
