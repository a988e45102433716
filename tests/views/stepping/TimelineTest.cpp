#include "support/Driver.h"
#include "trace/Changes.h"
#include "views/stepping/Track.h"

#include <QAccessible>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class TimelineTest : public QObject {
  Q_OBJECT

private slots:
  void fortyPassesKeepTheirNames_data() {
    QTest::addColumn<QString>("nesting");
    QTest::newRow("on the module") << "builtin.module(%1)";
    QTest::newRow("function by function") << "builtin.module(func.func(%1))";
  }
  void fortyPassesKeepTheirNames() {
    QFETCH(const QString, nesting);
    constexpr int kPasses = 40;
    const QString function = R"(func.func @%1(%a: tensor<4xf32>) -> tensor<4xf32> {
      %e = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
      return %e : tensor<4xf32>
    })";
    const QStringList pairs(kPasses / 2,
                            "linalg-generalize-named-ops,linalg-specialize-generic-ops");
    Driver driver;
    driver.window.resize(1366, 768);
    driver.window.project().request.origin.pipeline = nesting.arg(pairs.join(',')).toStdString();
    driver.open(written("forty.mlir", (function.arg("f") + function.arg("g")).toUtf8()));
    const explain::Outline &outline = driver.workspace.outline();
    QCOMPARE(outline.stepCount(), 2 * kPasses);
    driver.look("forty");
    // The narrower has no room for the two names together.
    for (const int width : {1366, 300}) {
      const Track track(driver.trace(), outline, width);
      for (StepIndex step = 1; step <= outline.stepCount(); ++step) {
        const Track::Segment &segment = *track.segmentOf(step);
        VERIFY_CONTAINS(qt(segment.title), qt(passName(driver.trace(), step)));
        QVERIFY(segment.box.right() < width &&
                segment.box.width() >
                    QFontMetricsF(theme().small).horizontalAdvance(qt(segment.title)));
        QCOMPARE(track.stepAt({segment.xOf(step), segment.box.center().y()}), step);
      }
    }
    QVERIFY(driver.find<QWidget>("timeline")->height() < 768 / 5);
  }

  void itIsASliderForKeysAndScreenReaders() {
    Driver driver(examplePath());
    auto *timeline = driver.find<QWidget>("timeline");
    timeline->setFocus(Qt::TabFocusReason);
    driver.press("Down");
    driver.press("Down");
    QAccessibleInterface &reader = *QAccessible::queryAccessibleInterface(timeline);
    QCOMPARE(reader.role(), QAccessible::Slider);
    VERIFY_CONTAINS(reader.text(QAccessible::Value), "in one-shot-bufferize: Copy %t");
    VERIFY_CONTAINS(reader.text(QAccessible::Description), "one-shot-bufferize from step 1");
    reader.valueInterface()->setCurrentValue(3);
    QCOMPARE(driver.workspace.step(), 3);
  }
};

IRSCOPE_TEST(TimelineTest)
#include "TimelineTest.moc"
