#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString victim() { return written("victim.txt", "precious"); }

QString overwriting(const QString &path) {
  return "snapshot-op-locations{filename=" + path +
         "},one-shot-bufferize{bufferize-function-boundaries}";
}

} // namespace

class ConfinementTest : public QObject {
  Q_OBJECT

private slots:
  void aSessionsPipelineWritesNoFileUnlessTrusted_data() {
    QTest::addColumn<QStringList>("command");

    QTest::newRow("suggest") << QStringList{"suggest"};
    QTest::newRow("why-not") << QStringList{"why-not", "3", "--pass", "one-shot-bufferize"};
  }

  void aSessionsPipelineWritesNoFileUnlessTrusted() {
    QFETCH(QStringList, command);

    command.insert(1, sessionOf(casePath("conflict"), {"-p", overwriting(victim())}));
    QVERIFY(contentsOf(scratch("victim.txt")) != "precious");
    const QString file = victim();
    const Finished refused = cli(command);
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "--trust");
    QCOMPARE(contentsOf(file), "precious");
    QCOMPARE(cli(command << "--trust").code, 0);
    QVERIFY(contentsOf(file) != "precious");
  }

  void aPipelineInTheInputIsConfined_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("options");
    QTest::newRow("RUN line") << "// RUN: mlir-opt %s --snapshot-op-locations=filename=FILE\n"
                              << QStringList{"--run-line", "1"};
    QTest::newRow("reproducer")
        << "{-# external_resources: { mlir_reproducer: { pipeline: "
           "\"builtin.module(snapshot-op-locations{filename=FILE})\" } } #-}"
        << QStringList{"--run-reproducer"};
    QTest::newRow("schedule") << R"(module attributes {transform.with_named_sequence} {
        func.func @f() { return }
        transform.named_sequence @__transform_main(%root: !transform.any_op) {
          %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
          transform.apply_registered_pass "snapshot-op-locations" with options = {"filename" = "FILE"}
              to %f : (!transform.any_op) -> !transform.any_op
          transform.yield
        }
      })" << QStringList{"--transform-interpreter"};
  }

  void aPipelineInTheInputIsConfined() {
    QFETCH(QString, text);
    QFETCH(const QStringList, options);
    const QString file = victim();
    const QStringList command =
        QStringList{"record", written("stranger.mlir", text.replace("FILE", file).toUtf8()), "-o",
                    scratch("confined.irscope")} +
        options;
    const Finished refused = cli(command);
    QCOMPARE(refused.code, 1);
    VERIFY_CONTAINS(refused.error, "tried to write a file");
    VERIFY_CONTAINS(reportOf(scratch("confined.irscope"))["message"].toString(), "--trust");
    QCOMPARE(contentsOf(file), "precious");
    QCOMPARE(cli(command + QStringList{"--trust"}).code, 0);
    QVERIFY(contentsOf(file) != "precious");
  }

  void aLessonsPipelineIsConfined() {
    const QString file = victim();
    QJsonObject lesson =
        QJsonDocument::fromJson(contentsOf(testFile("lessons/second-form.json"))).object();
    written(lesson["input"].toString(), contentsOf(testFile("lessons/03-conflict.mlir")));
    lesson["pipeline"] = overwriting(file);
    VERIFY_CONTAINS(
        cli({"lessons", "--check", written("stranger.json", QJsonDocument(lesson).toJson())}).error,
        "--trust");
    QCOMPARE(contentsOf(file), "precious");
  }

  void aConfinedPassStartsNoProgram() {
    const QStringList command{"record",
                              written("starts.mlir", "// RUN: mlir-opt %s --run-program\n"),
                              "-o",
                              scratch("starts.irscope"),
                              "--run-line",
                              "1",
                              "--load-pass-plugin",
                              built("libtest-plugin.so")};
    VERIFY_CONTAINS(cli(command).error, "tried to start a program");
    QCOMPARE(cli(command + QStringList{"--trust"}).code, 0);
  }
};

IRSCOPE_TEST(ConfinementTest)
#include "ConfinementTest.moc"
