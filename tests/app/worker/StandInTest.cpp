#include "support/Support.h"

using namespace irscope::test;

namespace {

constexpr auto kFirOpt = IRSCOPE_LLVM_TOOLS "/fir-opt";
constexpr auto kToFir =
    "lower-hlfir-ordered-assignments,lower-hlfir-intrinsics,bufferize-hlfir,convert-hlfir-to-fir";

QString hlfir() {
  run("flang-22", {"-fc1", "-emit-hlfir", "-module-dir", scratch(""), testFile("cases/heat.f90"),
                   "-o", scratch("heat.mlir")});
  return scratch("heat.mlir");
}

Finished withFirOpt(const QStringList &arguments) {
  return cli(arguments + QStringList{"--compiler", kFirOpt});
}

} // namespace

class StandInTest : public QObject {
  Q_OBJECT

private slots:
  void anOptToolAnswersOnItsOwnDialects() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const QString passes = QString("builtin.module(%1,canonicalize,cse)").arg(kToFir);
    const QString session = sessionOf(hlfir(), {"-p", passes, "--audit", "--compiler", kFirOpt});
    QCOMPARE(run(kFirOpt, {}, cli({"show", session}).out.toUtf8()).out,
             run(kFirOpt, {hlfir(), "--pass-pipeline=" + passes}).out);
    VERIFY_CONTAINS(withFirOpt({"profile", session}).out, "bufferize-hlfir");
    VERIFY_CONTAINS(withFirOpt({"where", session, "--step", "1"}).out, " in fir-opt");
    VERIFY_CONTAINS(withFirOpt({"why-not", session, "line:12", "--pass", "cse"}).out, "cse ");
    QCOMPARE(
        withFirOpt({"fork", session, "--skip-pass", "cse", "-o", scratch("fork.irscope")}).code, 0);
    VERIFY_CONTAINS(QString(contentsOf(exported("export", session, "test.mlir", {"--step", "1"}))),
                    "RUN: fir-opt ");
  }

  void aSessionStartsNoToolByItself() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const Finished refused =
        cli({"where", sessionOf(hlfir(), {"-p", kToFir, "--compiler", kFirOpt}), "--step", "1"});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "recorded by fir-opt. Name its opt tool with --compiler");
  }

  void itsFailureIsReducedAndRepaired() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const QString session = sessionOf(
        hlfir(),
        {"-p", "lower-hlfir-ordered-assignments,lower-hlfir-intrinsics,convert-hlfir-to-fir",
         "--compiler", kFirOpt},
        1);
    VERIFY_CONTAINS(withFirOpt({"suggest", session}).out, "bufferize-hlfir");
    QCOMPARE(withFirOpt({"reduce", session, "-o", scratch("small.mlir")}).code, 0);
    VERIFY_CONTAINS(QString(contentsOf(scratch("small.mlir"))), "fir-opt ");
  }

  void aCheckCoversTheLlvmDialectAtTheEnd() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const QString input = written("twice.mlir", R"(func.func @twice(%x: i32) -> i32 {
      %p = fir.alloca i32
      fir.store %x to %p : !fir.ref<i32>
      %v = fir.load %p : !fir.ref<i32>
      %r = arith.addi %v, %x : i32
      return %r : i32
    })");
    const QString session = sessionOf(
        input, {"-p", "fir-to-llvm-ir{target=x86_64-unknown-linux-gnu},canonicalize,mem2reg",
                "--compiler", kFirOpt});
    const QJsonObject check = withFirOpt({"check", session, "--json"}).object();
    QVERIFY2(check["same_from"].toInt() > 0, qPrintable(check["explanation"].toString()));
    QCOMPARE(check["same_through"], cli({"steps", session, "--json"}).array().size());
  }

  void aProgramThatIsNoOptToolIsRefused() {
    const Finished refused =
        cli({"record", examplePath(), "-o", scratch("none.irscope"), "--compiler", "true"});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "cannot be irscope's worker");
  }

  void theStockWorkerHasMlirsTestDialectAndPasses() {
    if (!run("mlir-opt-22", {"--help"}).out.contains("test-greedy-patterns"))
      QSKIP("This MLIR has no test passes.");
    const QString input = written("test-op.mlir", R"(func.func @f(%x: i32) -> i32 {
      %r = "test.op_a"(%x) {attr = 10 : i32} : (i32) -> i32
      return %r : i32
    })");
    VERIFY_CONTAINS(resultOf(input, {"-p", "test-greedy-patterns"}), "test.op_b");
  }
};

IRSCOPE_TEST(StandInTest)
#include "StandInTest.moc"
