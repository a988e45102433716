#include "support/Support.h"
#include "trace/Changes.h"
#include "trace/Printer.h"

#include <sys/personality.h>

using namespace irscope;
using namespace irscope::test;

namespace {

QString normalized(const QString &ir) { return run("mlir-opt-22", {}, ir.toUtf8()).out; }

} // namespace

class RunTest : public QObject {
  Q_OBJECT

private slots:
  void everyStepParsesAndTheLastIsMlirs_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QStringList>("options");
    for (const char *name :
         {"conflict", "gather", "calls", "forall-writes-outer-tensor", "hoisting"})
      QTest::newRow(name) << name << QStringList();
    QTest::newRow("to branches") << "leak" << QStringList{"--preset", "full"};
    QTest::newRow("annotated")
        << "conflict"
        << QStringList{"--one-shot-bufferize=bufferize-function-boundaries test-analysis-only"};
    QTest::newRow("transform") << "transform" << QStringList{"--transform-interpreter"};
    QTest::newRow("to LLVM") << "gather"
                             << QStringList{"--one-shot-bufferize=bufferize-function-boundaries",
                                            "--convert-linalg-to-loops", "--convert-scf-to-cf",
                                            "--convert-to-llvm", "--reconcile-unrealized-casts"};
  }
  void everyStepParsesAndTheLastIsMlirs() {
    QFETCH(const QString, name);
    QFETCH(const QStringList, options);
    const Recording recording = recordingOf(casePath(name), options + QStringList("--audit"));
    const Trace &trace = recording.trace;
    QByteArrayList steps;
    for (StepIndex step = 0; step <= trace.stepCount(); ++step)
      steps << QByteArray::fromStdString(printIr(Snapshot(trace, step)));
    const Finished parsed =
        run("mlir-opt-22",
            {"--split-input-file", "--mlir-very-unsafe-disable-verifier-on-parsing",
             "--verify-each=false", "--mlir-print-op-generic"},
            steps.join("// -----\n"));
    QCOMPARE(parsed.error.left(1000), "");
    const QString theirs =
        run("mlir-opt-22", {casePath(name), "--pass-pipeline=" + qt(recording.origin.pipeline)})
            .out;
    QCOMPARE(run("mlir-opt-22", {}, steps.back()).out, run("mlir-opt-22", {}, theirs.toUtf8()).out);
  }

  void twoCopiesForOneOpAreTwoSteps() {
    const Trace trace =
        recordingOf(
            written("two.mlir",
                    R"(func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %i: index, %x: f32)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %r:2 = func.call @g(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1, %a, %b : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
func.func private @g(tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>))"),
            {"--audit"})
            .trace;
    const auto copies = trace.rows<CopyRow>();
    QCOMPARE(copies.size(), 2);
    QCOMPARE(copies[1].step, copies[0].step + 1);
    QCOMPARE(trace.valueName(copies[1].original), "%b");
  }

  void conversionsAndScriptsAreSteppedPatternByPattern() {
    const Trace branches = recordingOf(casePath("hoisting"), {"--convert-scf-to-cf"}).trace;
    QVERIFY(firstStep(branches, StepKind::Pattern, "ForLowering"));
    const Trace scripted = recordingOf(casePath("transform"), {"--transform-interpreter"}).trace;
    const StepIndex remark =
        firstStep(scripted, StepKind::Pattern, "transform.debug.emit_remark_at");
    QCOMPARE(scripted.rowsAt<DiagnosticRow>(remark).front().line, 4);
    QVERIFY(!changesOf(scripted, firstStep(scripted, StepKind::Pattern,
                                           "transform.structured.tile_using_for"))
                 .inserted.empty());
    QVERIFY(firstStep(scripted, StepKind::Bufferize, "scf.for"));
  }

  void twoRecordingsListTheSameSteps() {
    const int persona = personality(0xFFFFFFFF);
    if (personality(persona | ADDR_NO_RANDOMIZE) < 0)
      QSKIP("This system does not let address randomization be turned off.");
    personality(persona);
    // A model is large enough for the recorder's threads to run side by side.
    const QString input = modelPath("bert").isEmpty() ? casePath("calls") : modelPath("bert");
    const auto steps = [&](const QString &name) {
      return cli({"steps", sessionOf(written(name, contentsOf(input))), "--json"}).out;
    };
    const QString first = steps("a");
    for (const QString &name : QStringList{"a", "b", "c.mlir", "größer.mlir", QString(200, 'n')})
      QCOMPARE(steps(name), first);
  }

  void anAnalysisThatWritesIntoTheIrIsAudited() {
    VERIFY_CONTAINS(
        cli({"show", sessionOf(casePath("conflict"),
                               {"--audit", "--one-shot-bufferize=bufferize-function-boundaries "
                                           "test-analysis-only print-conflicts"})})
            .out,
        "C_0[READ: 0]");
  }

  void anOpWhoseOwnSyntaxIsAmbiguousStillParses() {
    const QString path =
        written("print.mlir", "func.func @f() -> index {\n\"vector.print\"() : () -> ()\n"
                              "%c = arith.constant 0 : index\nreturn %c : index\n}");
    VERIFY_CONTAINS(
        run("mlir-opt-22", {}, cli({"show", sessionOf(path), "--step", "0"}).out.toUtf8()).out,
        "vector.print");
  }

  void bytecodeGenericFormAndStandardInputGiveTheSameIr() {
    const QString expected = normalized(resultOf(casePath("gather")));
    VERIFY_CONTAINS(expected, "memref.load");
    for (const char *flag : {"--emit-bytecode", "--mlir-print-op-generic"}) {
      QCOMPARE(run("mlir-opt-22", {casePath("gather"), flag, "-o", scratch("other")}).code, 0);
      QCOMPARE(normalized(resultOf(scratch("other"), {"--audit"})), expected);
    }
    QCOMPARE(cli({"record", "-", "-o", scratch("piped")}, contentsOf(casePath("gather"))).code, 0);
    QCOMPARE(normalized(cli({"show", scratch("piped")}).out), expected);
  }

  void resourcesAreKeptWholeOrElided() {
    const QString path = written("weights.mlir", R"(func.func @f() -> (tensor<2xi8>, tensor<2xi8>) {
  %w = arith.constant dense_resource<weights> : tensor<2xi8>
  %e = arith.constant dense_resource<__elided__> : tensor<2xi8>
  return %w, %e : tensor<2xi8>, tensor<2xi8>
}
{-# dialect_resources: { builtin: { weights: "0x010000000708" } } #-})");
    const QString result = resultOf(path, {"--audit"});
    VERIFY_CONTAINS(result, "weights: \"0x010000000708\"");
    VERIFY_CONTAINS(result, "dense_resource<__elided__>");
  }
};

IRSCOPE_TEST(RunTest)
#include "RunTest.moc"
