#include "Pictures.h"

using namespace irscope;
using namespace irscope::graph;
using namespace irscope::test;

class GraphTest : public QObject {
  Q_OBJECT

private slots:
  void aBufferLeadsFromItsWritesToItsReads() {
    const Trace trace = recorded(R"(
      func.func @f(%x: f32, %i: index) -> f32 {
        %m = memref.alloc() : memref<4xf32>
        linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
        memref.store %x, %m[%i] : memref<4xf32>
        %v = memref.load %m[%i] : memref<4xf32>
        return %v : f32
      })")
                            .trace;
    QCOMPARE(flowsOf(graphOf(trace, analysis::Buffers(trace), {})),
             (QStringList{"%m = memref.alloc > linalg.fill", "%v = memref.load > func.return",
                          "linalg.fill > memref.store", "memref.store > %v = memref.load"}));
  }

  void aGenericSaysWhatItComputes() {
    const Trace trace = recordedCase("layers").trace;
    QVERIFY(labelsOf(graphOf(trace, analysis::Buffers(trace), {}))
                .contains("%g1 = generic: negf, exp"));
  }

  void theMiddleOfADeepNestIsOneBox() {
    QByteArray text = "func.func @f(%c: i1, %m: memref<f32>, %x: f32) {\n";
    text += QByteArray("scf.if %c {\n").repeated(60) + "memref.store %x, %m[] : memref<f32>\n";
    const Trace trace = recorded(text + QByteArray(60, '}') + "return }").trace;
    const OpId store = opNamed({trace, 0}, "memref.store");
    for (const size_t mostNodes : {24, 100}) {
      const Graph graph =
          graphOf(trace, analysis::Buffers(trace), {.focus = {store}, .mostNodes = mostNodes});
      const auto node = std::ranges::find(graph.nodes, explain::Target(store), &Node::target);
      QVERIFY(node != graph.nodes.end());
      int boxes = 0;
      int levels = 0;
      for (int box = node->cluster; box >= 0; box = graph.clusters[box].parent, ++boxes)
        levels += std::max(1, qt(graph.clusters[box].label).section(' ', 0, 0).toInt());
      QCOMPARE(levels, 60);
      QCOMPARE(boxes, 9);
    }
  }
};

IRSCOPE_TEST(GraphTest)
#include "GraphTest.moc"
