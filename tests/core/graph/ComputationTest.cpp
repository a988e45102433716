#include "graph/Computation.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::graph;
using namespace irscope::test;

class ComputationTest : public QObject {
  Q_OBJECT

private slots:
  void aGenericIsLabelledByItsBody_data() {
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("body");
    const QString yield = "\nlinalg.yield %r : f32";
    QTest::newRow("mulf, tanh") << "i, j" << "i, j"
                                << "%p = arith.mulf %a, %a : f32\n%r = math.tanh %p : f32" + yield;
    QTest::newRow("reduce addf") << "i, j" << "i" << "%r = arith.addf %a, %b : f32" + yield;
    QTest::newRow("broadcast") << "j" << "i, j" << "linalg.yield %a : f32";
    QTest::newRow("transpose") << "i, j" << "j, i" << "linalg.yield %a : f32";
    QTest::newRow("identity") << "i, j" << "i, j" << "linalg.yield %a : f32";
    QTest::newRow("identity or transpose") << "i, j" << "j, i" << "linalg.yield %a : f32";
    QTest::newRow("load") << "i, j" << "i, j"
                          << "%k = linalg.index 0 : index\n"
                             "%r = memref.load %table[%k] : memref<9xf32>" +
                                 yield;
    QTest::newRow("fill") << "i, j" << "i, j" << "linalg.yield %x : f32";
  }

  void aGenericIsLabelledByItsBody() {
    QFETCH(const QString, from);
    QFETCH(const QString, to);
    QFETCH(const QString, body);
    const bool isSquare = QString(QTest::currentDataTag()).contains(" or ");
    const auto typeOf = [isSquare](QString map) {
      return "memref<" + map.replace("i", "2x").replace("j", isSquare ? "2x" : "3x").remove(", ") +
             "f32>";
    };
    const QString text = QString(R"(
      func.func @f(%in: %1, %out: %2, %x: f32, %table: memref<9xf32>) {
        linalg.generic {indexing_maps = [affine_map<(i, j) -> (%3)>, affine_map<(i, j) -> (%4)>],
                        iterator_types = ["parallel", "%5"]} ins(%in : %1) outs(%out : %2) {
        ^bb0(%a: f32, %b: f32):
          %6
        }
        return
      })")
                             .arg(typeOf(from), typeOf(to), from, to,
                                  to.contains('j') ? "parallel" : "reduction", body);
    const Trace trace = recorded(text.toUtf8(), "func.func(convert-linalg-to-loops)").trace;
    const Snapshot input(trace, 0);
    QCOMPARE(qt(computationOf(input, opNamed(input, "linalg.generic")).label),
             QTest::currentDataTag());
    const Snapshot loops = lastOf(trace);
    QCOMPARE(qt(computationOf(loops, loops.parent(opNamed(loops, "scf.for"))).label),
             QTest::currentDataTag());
  }

  void arithmeticOnIndicesCountsWhereTheElementsAreIndices() {
    const Trace trace = recorded(R"(
      func.func @f(%in: memref<3xindex>, %out: memref<index>) {
        linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
                        iterator_types = ["reduction"]}
            ins(%in : memref<3xindex>) outs(%out : memref<index>) {
        ^bb0(%a: index, %b: index):
          %r = arith.addi %a, %b : index
          linalg.yield %r : index
        }
        return
      })")
                            .trace;
    const Snapshot ir(trace, 0);
    QCOMPARE(qt(computationOf(ir, opNamed(ir, "linalg.generic")).label), "reduce addi");
  }

  void aListOfWordsHasEachOnceAndIsCutShort() {
    QCOMPARE(qt(wordList({"addf", "mulf", "addf"})), "addf, mulf");
    QCOMPARE(qt(wordList({"maximumf", "minimumf", "select", "bitcast", "exp"})),
             "maximumf, minimumf, select, …");
  }
};

IRSCOPE_TEST(ComputationTest)
#include "ComputationTest.moc"
