#include "graph/Dataflow.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::graph;
using namespace irscope::test;

namespace {

/// The lines of `body`, from 1, of the ops whose writes reach a read of all of `%m` after it.
std::set<uint32_t> writersAfter(const QByteArray &body, bool opensBranches = false) {
  const Trace trace =
      recorded("!m = memref<4xf32> func.func @f(%m: !m, %o: !m, %x: f32, %c: i1, %n: index) {" +
               body + "\nmemref.copy %m, %o : !m to !m\nreturn }")
          .trace;
  const Snapshot ir(trace, 0);
  const Dataflow flow = dataflowOf(
      ir, ir.functions()[0], opensBranches ? std::set{opNamed(ir, "scf.if")} : std::set<OpId>());
  std::set<uint32_t> reached{flow.vertexOf.at(opNamed(ir, "memref.copy"))};
  std::set<uint32_t> lines;
  for (auto at = static_cast<uint32_t>(flow.vertices.size()); at-- > 0;)
    for (const Dataflow::Input &input : flow.vertices[at].inputs)
      if (reached.contains(at) && input.from != Dataflow::kArgument && ir.isBuffer(input.value)) {
        reached.insert(input.from);
        lines.insert(trace.op(flow.vertices[input.from].op).line);
      }
  return lines;
}

QByteArray fill() { return "linalg.fill ins(%x : f32) outs(%m : !m)\n"; }
QByteArray loop(const QByteArray &end, const QByteArray &index) {
  return "affine.for %i = 0 to " + end + " { memref.store %x, %m[" + index + "] : !m }";
}

} // namespace

class DataflowTest : public QObject {
  Q_OBJECT

  using Lines = std::set<uint32_t>;

private slots:
  void aWriteOfEverythingHidesTheEarlierOnes() {
    QCOMPARE(writersAfter(fill() + fill()), Lines{2});
    QCOMPARE(writersAfter(fill() + loop("4", "%i")), Lines{2});
  }

  void aWriteOfAPartLetsThemThrough() {
    QCOMPARE(writersAfter(fill() + "memref.store %x, %m[%n] : !m"), (Lines{1, 2}));
    QCOMPARE(writersAfter(fill() + loop("3", "%i")), (Lines{1, 2}));
    QCOMPARE(writersAfter(fill() + loop("4", "%n")), (Lines{1, 2}));
    QCOMPARE(writersAfter(fill() + loop("%n", "%i")), (Lines{1, 2}));
  }

  void aWriteThroughAViewCounts() {
    QCOMPARE(writersAfter(fill() + "%v = memref.subview %m[0] [2] [1] : !m to memref<2xf32>\n"
                                   "linalg.fill ins(%x : f32) outs(%v : memref<2xf32>)"),
             (Lines{1, 2, 3}));
  }

  void aWriteThatMayNotHappenHidesNothing() {
    QCOMPARE(writersAfter(fill() + "scf.if %c {\n" + fill() + "}"), (Lines{1, 2}));
    QCOMPARE(writersAfter(fill() + "scf.if %c {\n" + fill() + "}", true), (Lines{1, 3}));
    QCOMPARE(writersAfter(fill() + "scf.if %c {\n" + fill() + "} else {\n" + fill() + "}", true),
             (Lines{3, 5}));
  }
};

IRSCOPE_TEST(DataflowTest)
#include "DataflowTest.moc"
