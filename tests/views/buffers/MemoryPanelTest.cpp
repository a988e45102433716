#include "support/Driver.h"
#include "views/buffers/MemoryCharts.h"

#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class MemoryPanelTest : public QObject {
  Q_OBJECT

private slots:
  void thePlotLeadsToWhereCostCameIn() {
    Driver driver(examplePath());
    driver.press("End");
    QCOMPARE(driver.find<LifetimeChart>("Buffer lifetimes")->accessibleDescription(),
             "2 buffers, peak 512 B");
    driver.click(driver.find<QToolButton>("memory Plot"));
    auto *plot = driver.find<CostPlot>("Cost over the steps");
    driver.click(plot, QPoint(plot->width() * 60 / 100, 10));
    VERIFY_CONTAINS(driver.headline(), "still reads");
    driver.look("plot");
  }
};

IRSCOPE_TEST(MemoryPanelTest)
#include "MemoryPanelTest.moc"
