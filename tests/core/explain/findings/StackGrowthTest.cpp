#include "support/Findings.h"

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kStackGrowth = "stack-growth";
constexpr auto kAllToLlvm = "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts";

QByteArray loopOver(const QByteArray &trips, const QByteArray &body) {
  return R"(func.func @f(%m: memref<4xf32, strided<[2]>>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to )" +
         trips + " step %c1 {\n" + body + "\n}\nreturn\n}";
}

} // namespace

class StackGrowthTest : public QObject {
  Q_OBJECT

private slots:
  void aPromotedBufferIsMeasuredBeforeAndAfterLowering() {
    const QString promote = "func.func(promote-buffers-to-stack)";
    for (const QString &pipeline :
         {promote, promote + ",convert-scf-to-cf", promote + ',' + kAllToLlvm}) {
      const QStringList found =
          findingsOfKind(recordedCase("why-not/stack-grows-in-loop", pipeline), kStackGrowth);
      QCOMPARE(found.size(), 1);
      VERIFY_CONTAINS(found[0], "512 B more of the stack on each iteration of scf.for on line 11");
      VERIFY_CONTAINS(found[0], "(51200000 bytes)");
      VERIFY_CONTAINS(found[0], "promote-buffers-to-stack put it there");
    }
    QCOMPARE(findingsOfKind(recordedCase("why-not/stack-grows-in-loop",
                                         "func.func(buffer-loop-hoisting)," + promote),
                            kStackGrowth),
             QStringList());
  }

  void whatIsGivenBackOrRunsOnceIsNoFinding() {
    const QByteArray alloca = "%a = memref.alloca() : memref<4xf32>\n";
    for (const QString &pipeline : {QString("builtin.module()"), QString(kAllToLlvm)}) {
      const auto count = [&](const QByteArray &trips, const QByteArray &body) {
        return findingsOfKind(recorded(loopOver(trips, body), pipeline), kStackGrowth).size();
      };
      QCOMPARE(count("%n", alloca), 1);
      QCOMPARE(count("%c1", alloca), 0);
      QCOMPARE(count("%n", "memref.alloca_scope {\n" + alloca + "}"), 0);
      // Its lowering puts two descriptors on the stack, and restores that.
      QCOMPARE(count("%n", "memref.copy %m, %m : memref<4xf32, strided<[2]>> to "
                           "memref<4xf32, strided<[2]>>"),
               0);
    }
  }

  void aLoopOfBranchesCounts() {
    const QStringList found = findingsOfKind(recorded(R"(func.func @f(%again: i1) {
  cf.br ^loop
^loop:
  %a = memref.alloca() : memref<4xf32>
  cf.cond_br %again, ^loop, ^end
^end:
  %b = memref.alloca() : memref<4xf32>
  return
})"),
                                             kStackGrowth);
    QCOMPARE(found.size(), 1);
    VERIFY_CONTAINS(found[0], "the loop closed by cf.cond_br on line 5");
  }
};

IRSCOPE_TEST(StackGrowthTest)
#include "StackGrowthTest.moc"
