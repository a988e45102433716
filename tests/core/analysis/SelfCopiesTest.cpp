#include "analysis/findings/SelfCopies.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

size_t selfCopiesIn(const QByteArray &text) {
  const Trace trace = recorded(text).trace;
  return selfCopiesOf(Snapshot(trace, 0)).size();
}

} // namespace

class SelfCopiesTest : public QObject {
  Q_OBJECT

private slots:
  void viewsAtTwoResultsOfEqualOpsAreNone() {
    QCOMPARE(selfCopiesIn(R"(!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%m: memref<?xf32>, %x: memref<?x?xf32>) {
  %a:6 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %b:6 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %p = memref.subview %m[%a#2] [4] [1] : memref<?xf32> to !view
  %q = memref.subview %m[%b#3] [4] [1] : memref<?xf32> to !view
  memref.copy %p, %q : !view to !view
  return
})"),
             0);
  }

  void anyCopyOpBetweenEqualViewsIsOne() {
    QCOMPARE(selfCopiesIn(contentsOf(casePath("facts/self-copy-advice"))), 1);
    QCOMPARE(selfCopiesIn(R"(!t = memref<4x4xf32, strided<[1, 4]>>
func.func @f(%m: memref<4x4xf32>) {
  %a = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to !t
  %b = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to !t
  linalg.copy ins(%a : !t) outs(%b : !t)
  linalg.copy ins(%a : !t) outs(%m : memref<4x4xf32>)
  return
})"),
             1);
  }
};

IRSCOPE_TEST(SelfCopiesTest)
#include "SelfCopiesTest.moc"
