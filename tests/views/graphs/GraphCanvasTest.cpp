#include "views/graphs/GraphCanvas.h"
#include "support/Driver.h"
#include "views/ir/IrView.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class GraphCanvasTest : public QObject {
  Q_OBJECT

private slots:
  void unchangedNodesHoldStillAndNoneOverlap() {
    Driver driver(examplePath());
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const auto boxes = [canvas] {
      std::vector<QRectF> all;
      all.reserve(canvas->drawing().graph.nodes.size());
      for (size_t node = 0; node < canvas->drawing().graph.nodes.size(); ++node)
        all.push_back(canvas->screenBoxOf(node));
      return all;
    };
    driver.workspace.stepTo(2);
    driver.press("Right");
    const std::vector<QRectF> first = boxes();
    driver.press("Right");
    QVERIFY(first.size() > 5 && boxes() == first);
    while (driver.workspace.step() < driver.trace().stepCount()) {
      driver.press("Right");
      const std::vector<QRectF> now = boxes();
      for (const QRectF &box : now)
        QCOMPARE(
            std::ranges::count_if(now, [&](const QRectF &other) { return other.intersects(box); }),
            1);
    }
  }

  void labelsStandClearOfNodesAndALoopHeadsItsBox() {
    Driver driver(casePath("conflict"));
    const Drawing &drawing = driver.find<GraphCanvas>("Op graph")->drawing();
    for (int copy = 0; copy < 2; ++copy) {
      driver.press("C");
      const auto edge =
          std::ranges::find(drawing.graph.edges, graph::Edge::Kind::Conflict, &graph::Edge::kind);
      const QRectF label = drawing.labelBox(edge - drawing.graph.edges.begin());
      QVERIFY(!label.isEmpty() && std::ranges::none_of(drawing.layout.nodes, [&](auto &node) {
        return rectOf(node).intersects(label);
      }));
      for (const graph::Curve &curve : drawing.layout.edges)
        QVERIFY(curve.points.empty() ||
                !label.contains(curve.points.back().x, curve.points.back().y));
    }
    driver.open(examplePath());
    const auto &nodes = drawing.graph.nodes;
    const size_t loop = std::ranges::find(nodes, false, &graph::Node::isCollapsed) - nodes.begin();
    for (size_t node = 0; node < nodes.size(); ++node)
      if (node != loop && nodes[node].cluster == nodes.at(loop).cluster)
        QVERIFY(drawing.layout.nodes[node].corner.y > drawing.layout.nodes[loop].corner.y);
  }

  void aLargeFunctionShowsStubsAndGapsThatExpand() {
    Driver driver(chainOfInserts(200));
    driver.workspace.stepTo(100);
    driver.settle();
    driver.press("3");
    driver.press("0");
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const size_t nodes = canvas->drawing().graph.nodes.size();
    const auto stub =
        nodeWhere(*canvas, [](auto &node) { return node.kind == graph::Node::Kind::Stub; });
    QVERIFY(stub && nodes < 30);
    driver.click(canvas, canvas->screenBoxOf(stub.value_or(0)).center().toPoint());
    QCOMPARE(canvas->drawing().graph.nodes.size(), nodes + 1);
    QVERIFY(driver.find<IrView>(kIr)->rows().size() < 60);
    driver.press("Alt+U");
    QCOMPARE(driver.find<IrView>(kIr)->rows().size(), 205);
  }
};

IRSCOPE_TEST(GraphCanvasTest)
#include "GraphCanvasTest.moc"
