#include "session/Place.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

Finished bisected(const QString &test, const QStringList &compiler) {
  return cli(QStringList{"bisect", "-o", scratch(QTest::currentTestFunction()), "--json", "--test",
                         test, "--"} +
             compiler);
}

QStringList canonicalizer() {
  return {"mlir-opt-22", "--canonicalize", "-o", scratch("out.mlir"), written("sums.mlir", R"(
    func.func @f(%a: i32, %b: i32) -> (i32, i32, i32) {
      %zero = arith.constant 0 : i32
      %two = arith.constant 2 : i32
      %x = arith.addi %a, %zero : i32
      %y = arith.subi %b, %two : i32
      %z = arith.subi %y, %two : i32
      %w = arith.ori %b, %zero : i32
      return %x, %z, %w : i32, i32, i32
    })")};
}

} // namespace

class BisectTest : public QObject {
  Q_OBJECT

private slots:
  void theRewriteThatMakesTheTestFailIsFound_data() {
    QTest::addColumn<QString>("test");
    QTest::newRow("SubIRHSSubConstantRHS") << "! grep -q 'constant 4' ";
    QTest::newRow("arith.ori") << "grep -q arith.ori ";
    QTest::newRow("arith.addi") << "grep -q arith.addi ";
  }
  void theRewriteThatMakesTheTestFailIsFound() {
    QFETCH(const QString, test);
    const QJsonObject found = bisected(test + scratch("out.mlir"), canonicalizer()).object();
    QCOMPARE(found["name"], QTest::currentDataTag());
    QCOMPARE(found["pass"], "canonicalize");
    const auto place = session::placeIn(contentsOf(found["session"].toString()).toStdString());
    QCOMPARE(place.value_or(session::Place()).step, found["step"].toInt());
  }

  void aTestThatNeverOrAlwaysFailsBlamesNothing() {
    QCOMPARE(bisected("true", canonicalizer()).code, 2);
    QCOMPARE(bisected("false", canonicalizer()).code, 7);
    VERIFY_CONTAINS(bisected("false", {"true"}).error, "nothing was recorded");
  }

  void aRunThatDoesNotCompileIsSkipped() {
    const QString out = scratch("out.mlir");
    const QStringList picky{
        "sh", "-c",
        "\"$@\" && ! { grep -q arith.addi " + out + " && grep -q arith.ori " + out + "; }", "sh"};
    const Finished found = bisected("! grep -q 'constant 4' " + out, picky + canonicalizer());
    QCOMPARE(found.object()["name"], "SubIRHSSubConstantRHS");
  }

  void flangIsBisectedAcrossItsProcessesAndPassManagers() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const QString source = written("product.f90", R"(
      subroutine product(a, b, c, i, j)
        real :: a(4, 4), b(4, 4), c(4, 4)
        integer :: i, j
        c = matmul(a, b)
        j = i - 40 - 37
      end subroutine)");
    const QString out = scratch("product.ll");
    const Finished found = bisected("! grep -q ' i32 .*77' " + out,
                                    {"flang-22", "-O0", "-S", "-emit-llvm", source, "-o", out});
    VERIFY_CONTAINS(found.out + found.error, "SubIRHSSubConstantRHS");
  }
};

IRSCOPE_TEST(BisectTest)
#include "BisectTest.moc"
