#include "analysis/bufferization/Aliases.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

/// The sets of the input, with "=" between values that are the same buffer and "~" between others.
QStringList setsOf(const QByteArray &text) {
  const Trace trace = recorded(text).trace;
  QStringList sets;
  for (const AliasSet &set : Aliases(Snapshot(trace, 0)).within()) {
    QString line;
    const std::vector<ValueId> same =
        set.equivalent.empty() ? std::vector<ValueId>() : set.equivalent[0];
    for (const ValueId value : set.values)
      line += (line.isEmpty()                    ? ""
               : std::ranges::count(same, value) ? " = "
                                                 : " ~ ") +
              qt(trace.valueName(value));
    sets << line;
  }
  return sets;
}

} // namespace

class AliasesTest : public QObject {
  Q_OBJECT

private slots:
  void twoGetsOfAGlobalAliasFromEitherEnd() {
    const Trace trace = recorded(R"(memref.global @g : memref<4xf32>
func.func @f() {
  %a = memref.get_global @g : memref<4xf32>
  %b = memref.get_global @g : memref<4xf32>
  return
})")
                            .trace;
    const std::vector both{valueNamed(trace, "%a"), valueNamed(trace, "%b")};
    Aliases aliases(Snapshot(trace, 0));
    QCOMPARE(aliases.within().at(0).equivalent.at(0), both);
    for (const ValueId seed : both)
      QCOMPARE(aliases.around({seed}).at(0).equivalent.at(0), both);
  }

  void buffersAliasThroughViewsLoopsBranchesAndCalls() {
    QCOMPARE(
        setsOf(R"(func.func @id(%p: memref<8xf32>) -> memref<8xf32> { return %p : memref<8xf32> }
func.func @f(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>, %k: i1, %n: index) {
  %view = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %back = call @id(%a) : (memref<8xf32>) -> memref<8xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%x = %back) -> memref<8xf32> { scf.yield %x : memref<8xf32> }
  cf.cond_br %k, ^end(%b : memref<8xf32>), ^end(%c : memref<8xf32>)
^end(%either: memref<8xf32>):
  return
})"),
        QStringList({"%p", "%a ~ %view = %back = %r = %x", "%b ~ %c ~ %either"}));
  }

  void viewsThatDoNotSaySoAliasToo() {
    QCOMPARE(setsOf(contentsOf(casePath("facts/transpose-alias"))), QStringList("%m ~ %t"));
    QCOMPARE(setsOf(R"(func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  %x, %y = memref.distinct_objects %a, %b : memref<4xf32>, memref<4xf32>
  %r = memref.realloc %a : memref<4xf32> to memref<8xf32>
  return
})"),
             QStringList({"%a = %x", "%b = %y", "%r"}));
  }
};

IRSCOPE_TEST(AliasesTest)
#include "AliasesTest.moc"
