#include "views/window/Docks.h"
#include "support/Driver.h"
#include "views/graphs/GraphCanvas.h"
#include "views/ir/IrView.h"
#include "views/widgets/ItemList.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QToolBar>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QMap<QString, QRect> placesIn(const Driver &driver) {
  QMap<QString, QRect> places;
  for (const QDockWidget *dock : driver.window.findChildren<QDockWidget *>())
    if (dock->isVisible())
      places[dock->objectName()] = dock->geometry();
  return places;
}

Docks &docksOf(const Driver &driver) {
  for (QObject *child : driver.window.children())
    if (auto *docks = dynamic_cast<Docks *>(child))
      return *docks;
  qFatal("the window has no docks");
}

} // namespace

class DocksTest : public QObject {
  Q_OBJECT

private slots:
  void anyPanelIsMaximizedAndRestored() {
    Driver driver(examplePath());
    const auto before = placesIn(driver);
    for (const auto &[key, name] :
         {std::pair("Ctrl+1", "ir"), {"Ctrl+4", "graph"}, {"Ctrl+6", "details"}}) {
      driver.press(key);
      driver.press("Ctrl+M");
      const auto *panel = driver.find<QWidget>(name);
      QVERIFY2(panel->isVisible() && panel->width() > driver.window.width() * 0.95 &&
                   panel->height() > driver.window.height() * 0.6,
               name);
      driver.look(QString("maximized-") + name);
      driver.press("Ctrl+M");
      QCOMPARE(placesIn(driver), before);
    }
  }

  void sizesStayAsTheUserSetThem() {
    Driver driver(examplePath());
    const QRect steps = placesIn(driver)["steps dock"];
    const QPoint line(steps.right() + 1, steps.center().y());
    QTest::mousePress(&driver.window, Qt::LeftButton, {}, line);
    QTest::mouseMove(&driver.window, line + QPoint(60, 0));
    driver.settle();
    QTest::mouseRelease(&driver.window, Qt::LeftButton, {}, line + QPoint(60, 0));
    driver.settle();
    const auto chosen = placesIn(driver);
    QCOMPARE(chosen["steps dock"].width(), steps.width() + 60);

    const QSize size = driver.window.size();
    driver.window.resize(900, 560);
    driver.settle();
    driver.window.resize(size);
    for (const char *key :
         {"Ctrl+6", "Ctrl+Shift+W", "Ctrl+6", "Ctrl+3", "Ctrl+1", "End", "Ctrl+W"})
      driver.press(key);
    driver.open(examplePath());
    QCOMPARE(placesIn(driver), chosen);

    Driver later;
    docksOf(later).setState(docksOf(driver).state());
    later.open(examplePath());
    QCOMPARE(placesIn(later), chosen);
  }

  void theExampleFitsALaptopWithNoScrolling() {
    Driver driver(examplePath());
    driver.window.resize(1366, 768);
    driver.press("C");
    driver.look("first-look");
    const IrView &ir = *driver.find<IrView>(kIr);
    QVERIFY(ir.viewport()->height() / ir.lineHeight() >= 24);
    QCOMPARE(ir.verticalScrollBar()->maximum(), 0);
    QVERIFY(std::ranges::none_of(
        ir.rows(), [](const analysis::Row &row) { return row.after && row.after->isGap; }));
    const GraphCanvas &graph = *driver.find<GraphCanvas>("Op graph");
    for (size_t node = 0; node < graph.drawing().graph.nodes.size(); ++node)
      QVERIFY(QRectF(graph.rect()).contains(graph.screenBoxOf(node)));
    for (const char *name : {"Alias sets", "Casts and copies", "Hoisting"})
      QCOMPARE(driver.find<ItemView>(name)->verticalScrollBar()->maximum(), 0);
    QVERIFY(!driver.find<QWidget>("hoisting tab")->visibleRegion().isEmpty());
  }

  // As 1366x768 and 1920x1080 are at 150% and 200%.
  void aScaledScreenKeepsRoomForTheCode() {
    Driver driver(examplePath());
    driver.press("C");
    for (const QSize size : {QSize(1280, 720), QSize(960, 540), QSize(911, 512), QSize(683, 384)}) {
      driver.window.resize(size);
      driver.settle();
      driver.look(QString("scaled-%1").arg(size.width()));
      QCOMPARE(driver.window.size(), size);
      QVERIFY(
          driver.window.findChild<QToolBar *>("mainBar")->findChild<QLineEdit *>()->isVisible());
      const auto *ir = driver.find<QWidget>(kIr);
      QVERIFY(ir->width() > size.width() / 2 && ir->height() > size.height() / 4);
    }
  }
};

IRSCOPE_TEST(DocksTest)
#include "DocksTest.moc"
