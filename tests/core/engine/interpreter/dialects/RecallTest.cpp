#include "../Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class RecallTest : public QObject {
  Q_OBJECT

  /// A loop that is long enough to be remembered adds `%in[0]` to `%out[0]`.
  static Ran ranLoop(const QString &from = {}, const QString &to = {}) {
    QString text = R"(func.func @f() -> i32 {
      %in = memref.alloc() : memref<1xi32>
      %out = memref.alloc() : memref<1xi32>
      %start = arith.constant 5 : i32
      %factor = arith.constant 1 : i32
      affine.store %start, %in[0] : memref<1xi32>
      affine.store %start, %out[0] : memref<1xi32>
      // before
      affine.for %i = 0 to 1 {
        affine.store %start, %out[0] : memref<1xi32>
        affine.for %j = 0 to 400000 {
          %a = affine.load %in[0] : memref<1xi32>
          %b = affine.load %out[0] : memref<1xi32>
          %scaled = arith.muli %a, %factor : i32
          %sum = arith.addi %b, %scaled : i32
          affine.store %sum, %out[0] : memref<1xi32>
        }
      }
      %r = affine.load %out[0] : memref<1xi32>
      return %r : i32
    })";
    return ran(from.isEmpty() ? text : text.replace(from, to), {}, {.hashesFrom = 100'000});
  }

private slots:
  void onlyAnEqualLoopOnEqualContentsGivesTheSame() {
    QCOMPARE(ranLoop().values(), "2000005");
    QCOMPARE(ranLoop().values(), "2000005");
    QCOMPARE(ranLoop("400000", "400001").values(), "2000010");
    QCOMPARE(ranLoop("arith.addi", "arith.subi").values(), "-1999995");
    QCOMPARE(ranLoop("constant 1", "constant 2").values(), "4000005");
    QCOMPARE(ranLoop("%start, %in", "%factor, %in").values(), "400005");
    QCOMPARE(ranLoop("%a, %factor", "%a, %start").values(), "10000005");
  }

  void aFaultIsNeverHiddenByAnEarlierRun() {
    QCOMPARE(ranLoop().faultLines(), "");
    VERIFY_CONTAINS(ranLoop("// before", "memref.dealloc %in : memref<1xi32>").faultLines(),
                    "use-after-free");
    VERIFY_CONTAINS(ranLoop("%start, %in", "%start, %out").faultLines(), "uninitialized");
  }
};

IRSCOPE_TEST(RecallTest)
#include "RecallTest.moc"
