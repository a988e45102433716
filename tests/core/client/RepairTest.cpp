#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// The best suggestion for a run that ends with `code`.
QJsonObject bestFor(const QString &input, const QString &pipeline, int code) {
  return cli({"suggest", sessionOf(input, {"-p", pipeline}, code), "--json"})
      .array()
      .at(0)
      .toObject();
}

Finished compiledWith(const QString &input, const QJsonObject &suggestion) {
  return run("mlir-opt-22", {input, "--pass-pipeline=" + suggestion["pipeline"].toString()});
}

QString fillInLoop() {
  return written("fill.mlir", R"(
    func.func @f(%x: f32, %n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
      %c1 = arith.constant 1 : index
      %r = scf.for %i = %c1 to %n step %c1 iter_args(%a = %t) -> tensor<4xf32> {
        %b = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
        scf.yield %b : tensor<4xf32>
      }
      return %r : tensor<4xf32>
    })");
}

} // namespace

class RepairTest : public QObject {
  Q_OBJECT

private slots:
  void aMissingPassIsFoundByWhatItRemoves() {
    const QString input = casePath("failures/unbufferized-tosa-const");
    const QJsonObject best = bestFor(
        input, "func.func(tosa-to-linalg),one-shot-bufferize{bufferize-function-boundaries}", 1);
    VERIFY_CONTAINS(best["explanation"].toString(),
                    "Run tosa-to-arith before one-shot-bufferize, to remove tosa.const");
    QCOMPARE(compiledWith(input, best).code, 0);
  }

  void castsLeadToEachPassThatIsMissing() {
    const QString input = casePath("failures/cast-left-by-scf");
    const QJsonObject best = bestFor(input,
                                     "finalize-memref-to-llvm,convert-arith-to-llvm,"
                                     "convert-func-to-llvm,reconcile-unrealized-casts",
                                     0);
    QCOMPARE(best["pipeline"],
             "builtin.module(convert-scf-to-cf,finalize-memref-to-llvm,convert-arith-to-llvm,"
             "convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)");
    const Finished compiled = compiledWith(input, best);
    VERIFY_CONTAINS(compiled.out, "llvm.cond_br");
    QVERIFY(!compiled.out.contains("unrealized"));
  }

  void aLoweringGoesWhereTheOtherPassesFinishItsWork() {
    const QString rest = "convert-scf-to-cf,finalize-memref-to-llvm,convert-arith-to-llvm,"
                         "convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts";
    const QString input = written("matmul.mlir", R"(
      func.func @f(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
        linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
        return
      })");
    const QJsonObject best = bestFor(input, rest, 1);
    QCOMPARE(best["pipeline"], "builtin.module(convert-linalg-to-loops," + rest + ')');
  }

  void aPassThatComesTooLateIsMoved() {
    const QJsonObject best = bestFor(fillInLoop(),
                                     "one-shot-bufferize{bufferize-function-boundaries},"
                                     "convert-scf-to-cf,buffer-deallocation-pipeline",
                                     1);
    QCOMPARE(best["pipeline"], "builtin.module(one-shot-bufferize{bufferize-function-boundaries},"
                               "buffer-deallocation-pipeline,convert-scf-to-cf)");
  }

  void aLoweringThatComesTooEarlyIsMoved() {
    const QString input = fillInLoop();
    const QJsonObject best = bestFor(
        input, "convert-linalg-to-loops,one-shot-bufferize{bufferize-function-boundaries}", 0);
    VERIFY_CONTAINS(best["explanation"].toString(),
                    "Move convert-linalg-to-loops to the end, to remove linalg.fill");
    QVERIFY(!compiledWith(input, best).out.contains("linalg."));
  }

  void anOpThatNoPassRemovesIsNamed() {
    const QString input = written("bitcast.mlir", R"(
      func.func @f(%t: tensor<2xi32>) -> tensor<2xf32> {
        %r = tensor.bitcast %t : tensor<2xi32> to tensor<2xf32>
        return %r : tensor<2xf32>
      })");
    VERIFY_CONTAINS(cli({"suggest", sessionOf(input, {}, 1)}).out,
                    "registered passes removes every tensor.bitcast");
  }
};

IRSCOPE_TEST(RepairTest)
#include "RepairTest.moc"
