#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// Runs the RUN lines as lit does.
int runLit(const QString &path) {
  QStringList commands{"set -o pipefail"};
  for (const QString &line : QString(contentsOf(path)).split('\n'))
    if (line.startsWith("// RUN: "))
      commands << line.mid(8)
                      .replace("%s", path)
                      .replace("%t", path + ".out")
                      .replace("mlir-opt", "mlir-opt-22")
                      .replace("FileCheck", "FileCheck-22");
  return commands.size() > 1 ? run("bash", {"-c", commands.join(" && ")}).code : -1;
}

} // namespace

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
      QVERIFY2(runLit(test) == 0, contentsOf(test));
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
      QVERIFY2(runLit(test) == 0, contentsOf(test));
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

  void aLitTestFailsWhenTheCopyGoes() {
    const QString test =
        exported("export", sessionOf(casePath("call-without-body")), "test.mlir", {"--step", "1"});
    QCOMPARE(runLit(test), 0);
    QVERIFY(runLit(written("test.mlir", contentsOf(test).replace("tensor.extract %t[",
                                                                 "tensor.extract %r["))) > 0);
  }
};

IRSCOPE_TEST(ShareTest)
#include "ShareTest.moc"
