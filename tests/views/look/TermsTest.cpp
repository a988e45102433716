#include "views/look/Terms.h"
#include "support/Driver.h"

#include <QLineEdit>
#include <QTextBrowser>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class TermsTest : public QObject {
  Q_OBJECT

private slots:
  void onlyProseIsMarked() {
    QCOMPARE(withTermsMarked("<p>Né <code>copy</code>, a copy &amp; a copy</p>",
                             [](const explain::Term &, const QString &words) -> QString {
                               return '[' + words + ']';
                             }),
             "<p>Né <code>copy</code>, a [copy] &amp; a copy</p>");
  }

  void aTermInTheHeadlineOpensTheGlossary() {
    Driver driver(examplePath());
    driver.workspace.stepTo(4);
    driver.settle();
    auto *detail = driver.find<QWidget>("headline detail");
    VERIFY_CONTAINS(detail->accessibleName(), "The analysis found");
    driver.click(detail, QPoint(detail->fontMetrics().horizontalAdvance("The anal"), 8));
    const auto *terms = driver.find<QTextBrowser>("Terms");
    QVERIFY(terms->isVisible());
    QTest::keyClicks(driver.find<QLineEdit>("Find a term"), "strided");
    QVERIFY(terms->toPlainText().simplified().startsWith("Stride How many"));
  }
};

IRSCOPE_TEST(TermsTest)
#include "TermsTest.moc"
