#include "analysis/memory/Sizes.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

class SizesTest : public QObject {
  Q_OBJECT

private slots:
  void bytes_data() {
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *element, const char *expected) {
      QTest::newRow(element) << expected;
    };
    row("i1", "10 B");
    row("i24", "40 B");
    row("f80", "160 B");
    row("index", "80 B");
    row("complex<f32>", "80 B");
    row("vector<3xf32>", "160 B");
    row("vector<3x3xi8>", "120 B");
    row("vector<[4]xf32>", "10 × sizeof vector<[4]xf32>");
  }
  void bytes() {
    QFETCH(const QString, expected);
    const Trace trace = recorded(QByteArray("func.func @f(%m: memref<10x") +
                                 QTest::currentDataTag() + ">) { return }")
                            .trace;
    QCOMPARE(qt(bytesOf(lastOf(trace), valueNamed(trace, "%m")).asBytes()), expected);
  }

  void anIndexIsAsWideAsItsOwnModuleSays() {
    const Trace trace = recorded(R"(module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @f() { %narrow = memref.alloc() : memref<10xindex> return }
}
func.func @g() { %wide = memref.alloc() : memref<10xindex> return })")
                            .trace;
    QCOMPARE(bytesOf(lastOf(trace), valueNamed(trace, "%narrow")).exact(), 40);
    QCOMPARE(bytesOf(lastOf(trace), valueNamed(trace, "%wide")).exact(), 80);
  }

  void runs_data() {
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *loop, const char *expected) {
      QTest::newRow(loop) << expected;
    };
    row("scf.for unsigned %i = %b0 to %b200 step %b1 : i8", "200");
    row("scf.for %i = %b0 to %b200 step %b1 : i8", "0");
    row("scf.for %i = %n to %end step %c2", "3");
    row("scf.for %i = %c2 to %n step %c2", "(%n − 2) / 2");
    row("scf.parallel (%i, %j) = (%n, %n) to (%end, %end) step (%c2, %c5)", "3");
    row("scf.forall (%i, %j) in (3, 4)", "12");
    row("affine.for %i = 1 to 8 step 3", "3");
    row("affine.for %i = %n to affine_map<()[s] -> (s + 4)>()[%n]", "4");
    row("affine.for %i = max affine_map<() -> (1, 2)>() to min affine_map<() -> (9, 7)>()", "5");
    row("affine.parallel (%i, %j) = (0, 0) to (min(3, 4), 2)", "6");
  }
  void runs() {
    QFETCH(const QString, expected);
    const Trace trace = recorded(QByteArray(R"(func.func @f(%n: index) {
  %b0 = arith.constant 0 : i8
  %b1 = arith.constant 1 : i8
  %b200 = arith.constant 200 : i8
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %end = arith.addi %n, %c5 : index
)") + QTest::currentDataTag() + " { %m = memref.alloc() : memref<f32> }\nreturn }")
                            .trace;
    QCOMPARE(qt(runsOf(lastOf(trace), opNamed(lastOf(trace), "memref.alloc")).asCount()), expected);
  }
};

IRSCOPE_TEST(SizesTest)
#include "SizesTest.moc"
