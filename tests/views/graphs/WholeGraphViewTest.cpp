#include "support/Driver.h"

#include <QAccessible>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

GraphCanvas *canvasOf(const Driver &driver) {
  for (QWidget *widget : driver.find<QWidget>("graph")->findChildren<QWidget *>())
    if (widget->accessibleName() == "Graph of the whole function")
      return dynamic_cast<GraphCanvas *>(widget);
  qFatal("the panel has no graph of the whole function");
}

GraphCanvas *showWhole(Driver &driver) {
  driver.press("4");
  canvasOf(driver)->setFocus();
  return canvasOf(driver);
}

std::optional<size_t> labelled(const GraphCanvas *canvas, std::string_view label) {
  return nodeWhere(*canvas, [&](const graph::Node &node) { return node.label == label; });
}

QRectF boxOf(const GraphCanvas *canvas, std::string_view label) {
  const std::optional<size_t> node = labelled(canvas, label);
  return node ? canvas->screenBoxOf(*node) : QRectF();
}

QString labelAt(const GraphCanvas *canvas, std::optional<size_t> node) {
  return node ? qt(canvas->drawing().graph.nodes[*node].label) : QString();
}

QString matchesIn(const Driver &driver) {
  return driver.find<QWidget>("graph dock")
      ->findChild<QWidget *>("graph matches")
      ->accessibleName();
}

QString selectedName(const Driver &driver) {
  return qt(driver.trace().valueName(driver.workspace.valueInFocus()));
}

} // namespace

class WholeGraphViewTest : public QObject {
  Q_OBJECT

private slots:
  void onlyALargeInputOpensOnTheWhole() {
    Driver driver(chainOfInserts(100));
    driver.press("Ctrl+4");
    QVERIFY(canvasOf(driver)->isVisible() && labelled(canvasOf(driver), "× 100"));
    driver.open(casePath("conflict"));
    QVERIFY(!canvasOf(driver)->isVisible() && driver.find<GraphCanvas>("Op graph")->isVisible());
  }

  void theSelectionStaysWhileStepping() {
    Driver driver(casePath("layers"));
    GraphCanvas *canvas = showWhole(driver);
    driver.workspace.select(driver.trace().value(valueNamed(driver.trace(), "%g3")).op);
    do {
      driver.press("Ctrl+Right");
      QCOMPARE(labelAt(canvas, canvas->selectedNode()), "negf, exp");
      QCOMPARE(canvas->drawing().graph.nodes[0].layer, 2U);
      QVERIFY(QRectF(canvas->rect()).contains(boxOf(canvas, "negf, exp")));
    } while (driver.workspace.step() < driver.trace().stepCount());
    QCOMPARE(driver.selectedOpName(), "scf.for");
    driver.look("whole-loops");
  }

  void aNodeOpensInPlaceAndABadgeLeadsToItsCopy() {
    Driver driver(casePath("layers"));
    GraphCanvas *canvas = showWhole(driver);
    const QPointF place = boxOf(canvas, "matmul").center();
    QTest::mouseDClick(canvas, Qt::LeftButton, {}, place.toPoint());
    driver.settle();
    QVERIFY(labelled(canvas, "constant"));
    QVERIFY((boxOf(canvas, "matmul").center() - place).manhattanLength() < 1);
    driver.look("whole-opened");
    driver.press("Backspace");
    QVERIFY(!labelled(canvas, "constant"));
    driver.click(canvas, boxOf(canvas, "matmul").topRight().toPoint() + QPoint(-4, -3));
    QCOMPARE(driver.selectedOpName(), "memref.copy");
    QCOMPARE(labelAt(canvas, canvas->selectedNode()), "matmul");
  }

  void theKeysWalkPageAndSearch() {
    Driver driver(casePath("layers"));
    GraphCanvas *canvas = showWhole(driver);
    for (int press = 0; press < 4; ++press)
      driver.press("Down");
    QCOMPARE(selectedName(driver), "%m1");
    driver.press("Shift+Down");
    QCOMPARE(selectedName(driver), "%g1");
    driver.press("]");
    driver.press("Shift+Up");
    QCOMPARE(selectedName(driver), "%m2");

    driver.press("/");
    driver.type("exp");
    QCOMPARE(selectedName(driver), "%g1");
    driver.press("Shift+Return");
    QCOMPARE(selectedName(driver), "%g4");
    QCOMPARE(labelAt(canvas, canvas->selectedNode()), "negf, exp");
    QCOMPARE(matchesIn(driver), "4 of 4");
    driver.look("whole-search");
    driver.press("Escape");
    QVERIFY(canvas->hasFocus());
    driver.press("/");
    driver.type("%e2");
    driver.press("Return");
    QCOMPARE(labelAt(canvas, canvas->selectedNode()), "empty");
    driver.type("x");
    QCOMPARE(matchesIn(driver), "No match");
  }

  void theMinimapMovesTheView() {
    Driver driver(casePath("layers"));
    GraphCanvas *canvas = showWhole(driver);
    canvas->zoomBy(4);
    QVERIFY(!boxOf(canvas, "return").intersects(canvas->rect()));
    const QRectF map = canvas->minimap().box();
    driver.click(canvas, QPointF(map.center().x(), map.bottom() - 4).toPoint());
    QVERIFY(boxOf(canvas, "return").intersects(canvas->rect()));
  }

  void aScreenReaderGetsEachNodeWithItsNeighbours() {
    Driver driver(casePath("layers"));
    GraphCanvas *canvas = showWhole(driver);
    const QAccessibleInterface *list = QAccessible::queryAccessibleInterface(canvas);
    QCOMPARE(list->childCount(), 7);
    QAccessibleInterface *matmul = list->child(1);
    QCOMPARE(matmul->text(QAccessible::Name), "matmul 4×4, causes 1 copy of 64 B");
    QCOMPARE(matmul->text(QAccessible::Description), "Takes from %h0; %w. Gives to negf, exp.");
    QVERIFY(matmul->state().collapsed && !matmul->state().selected);
    matmul->actionInterface()->doAction(QAccessibleActionInterface::pressAction());
    QCOMPARE(selectedName(driver), "%m1");
    QVERIFY(matmul->state().selected && list->focusChild() == matmul);
  }
};

IRSCOPE_TEST(WholeGraphViewTest)
#include "WholeGraphViewTest.moc"
