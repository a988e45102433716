#include "support/Driver.h"
#include "views/details/LifetimeChart.h"

#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class AliasSectionTest : public QObject {
  Q_OBJECT

private slots:
  void lifetimesTakeThePlaceOfTheSets() {
    Driver driver(examplePath());
    driver.press("End");
    driver.click(driver.find<QToolButton>("aliases Lifetimes"));
    QCOMPARE(driver.find<LifetimeChart>("Buffer lifetimes")->accessibleDescription(),
             "2 buffers, peak 512 B");
    driver.look("lifetimes");
  }

  void setsThatAreApartNeverShareALetter() {
    const Driver driver(casePath("conflict"));
    for (StepIndex step = 0; step <= driver.trace().stepCount(); ++step) {
      driver.workspace.stepTo(step);
      QCoreApplication::processEvents();
      QStringList letters;
      for (const QString &row : driver.rowsOf("Alias sets"))
        letters << row.section(" | ", 0, 0);
      letters.removeAll("–");
      QVERIFY2(!letters.isEmpty() && letters.removeDuplicates() == 0,
               qPrintable(QString::number(step)));
    }
  }
};

IRSCOPE_TEST(AliasSectionTest)
#include "AliasSectionTest.moc"
