#include "support/Findings.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QStringList castsAfter(const QString &pipeline) {
  return findingsOfKind(recordedCase("why-not/cast-left-by-scf", pipeline), "leftover-cast");
}

constexpr auto kToLlvm = "finalize-memref-to-llvm,convert-arith-to-llvm,convert-func-to-llvm";

} // namespace

class LeftoverCastsTest : public QObject {
  Q_OBJECT

private slots:
  void theUnconvertedOpIsNamedOnEitherSide() {
    const QStringList casts = castsAfter(QString(kToLlvm) + ",reconcile-unrealized-casts");
    QCOMPARE(casts.size(), 4);
    QCOMPARE(casts.filter("from i64 to index, was made by convert-arith-to-llvm")
                 .filter("scf.for on line 9 was not converted and still takes")
                 .size(),
             3);
    QCOMPARE(casts.filter("from index to i64, was made by finalize-memref-to-llvm")
                 .filter("scf.for on line 9 was not converted and still gives %i as index")
                 .size(),
             1);
  }

  void branchesAreBlamedForTheirBlocksArguments() {
    const QStringList casts =
        castsAfter("convert-scf-to-cf," + QString(kToLlvm) + ",reconcile-unrealized-casts");
    QVERIFY(!casts.empty());
    QCOMPARE(casts.filter("because cf.br"), casts);
  }

  void aPairThatCancelsOnlyLacksItsPass() {
    const QString whole = "convert-scf-to-cf," + QString(kToLlvm) + ",convert-cf-to-llvm";
    const QStringList casts = castsAfter(whole);
    QVERIFY(!casts.empty());
    QCOMPARE(casts.filter("no pass has"), casts);
    QCOMPARE(castsAfter(whole + ",reconcile-unrealized-casts"), QStringList());
  }
};

IRSCOPE_TEST(LeftoverCastsTest)
#include "LeftoverCastsTest.moc"
